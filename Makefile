# Builds and installs the library for C and C++. docs/install.md explains the variables.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
major := $(firstword $(subst ., ,$(version)))
built := $(CARGO_TARGET_DIR)/$(if $(RUST_TARGET),$(RUST_TARGET)/)release
archive := $(built)/libshaderlang.a
libdir := $(DESTDIR)$(LIBDIR)
includedir := $(DESTDIR)$(INCLUDEDIR)
# With no target the C compiler is asked, and not Rust, which root may not have.
platform := $(or $(RUST_TARGET),$(shell $(CC) -dumpmachine))
is = $(strip $(foreach word,$1,$(findstring $(word),$(platform))))

# Cargo's own shared library has no soname, so that it loads from where it was built. Linking the
# archive again gives the same optimised code under any name, and takes no second compile.
ifneq ($(call is,-windows- -mingw -cygwin),)
$(error $(platform) is Windows, whose libraries CMake builds and installs. See docs/install.md)
else ifneq ($(call is,-apple-),)
extension := dylib
file_name := libshaderlang.$(major).dylib
soname := @rpath/$(file_name)
system_libraries :=
link_flags = -dynamiclib -install_name @rpath/$(@F) -Wl,-dead_strip,-u,_ShCompile \
	'-Wl,-exported_symbol,_Sh*' '-Wl,-exported_symbol,_shaderlang_*'
else
extension := so
file_name := libshaderlang.so.$(major)
soname := $(file_name)
system_libraries := $(if $(call is,-android),,-lpthread )-ldl -lm
link_flags = -shared -Wl,-soname,$(@F),--gc-sections,--as-needed,-u,ShCompile,--version-script,capi/exports.map \
	-Wl,-z,relro,-z,now,-z,noexecstack
endif

shared_names := $(file_name)
ifeq ($(LOCAL_ANGLE),1)
shared_names += liblocal_angle.$(extension) liblocal_angle_d.$(extension)
endif
shared := $(addprefix $(built)/install/,$(shared_names))

# For another target only the archive is asked of Cargo, which then needs no linker.
cargo_build := $(if $(RUST_TARGET),rustc --package shaderlang-capi --crate-type staticlib --target $(RUST_TARGET),build --package shaderlang-capi)

fill_in = sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	-e 's|@VERSION@|$(version)|' -e 's|@SHARED@|$(file_name)|' -e 's|@SONAME@|$(soname)|' -e 's|@IMPORT_LIBRARY@||' \
	-e 's|@ARCHIVE@|$(notdir $(archive))|' -e 's|@SYSTEM_LIBRARIES@|$(system_libraries)|'

.PHONY: all install
.DELETE_ON_ERROR:

all: $(shared)

# Cargo runs only when a source is newer, so `sudo make install` after `make` needs no Rust for root.
$(archive): Cargo.toml Cargo.lock build.rs capi/Cargo.toml $(wildcard capi/*.rs) $(shell find src grammar -type f)
	$(CARGO) $(cargo_build) --release --locked --lib --target-dir '$(CARGO_TARGET_DIR)'
	touch '$@'

$(shared): $(archive) capi/exports.map
	mkdir -p '$(@D)'
	$(CC) $(link_flags) -Wl,-S $(LDFLAGS) -o '$@' '$(archive)' $(system_libraries)

install: all
	install -d '$(includedir)/GLSLANG' '$(includedir)/shaderlang-cxx/GLSLANG/detail'
	install -m 644 include/shaderlang.h '$(includedir)'
	install -m 644 include/GLSLANG/ShaderLang.h '$(includedir)/GLSLANG'
	install -m 644 include/cxx/GLSLANG/*.h '$(includedir)/shaderlang-cxx/GLSLANG'
	install -m 644 include/cxx/GLSLANG/detail/*.h '$(includedir)/shaderlang-cxx/GLSLANG/detail'
	install -d '$(libdir)/pkgconfig' '$(libdir)/cmake/shaderlang'
	install -m 644 capi/shaderlang-cxx.cmake '$(libdir)/cmake/shaderlang'
	install -m 644 '$(archive)' '$(libdir)'
	install -m 755 $(shared) '$(libdir)'
	ln -sf $(file_name) '$(libdir)/libshaderlang.$(extension)'
	set -e; for file in pkgconfig/shaderlang.pc pkgconfig/shaderlang-cxx.pc \
		cmake/shaderlang/shaderlang-config.cmake cmake/shaderlang/shaderlang-config-version.cmake; do \
		$(fill_in) "capi/$${file##*/}.in" > '$(libdir)'/$$file; chmod 644 '$(libdir)'/$$file; \
	done
