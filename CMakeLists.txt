# Has Cargo build the library for the project's platform, and defines the same targets as the installed package:
# shaderlang::shaderlang (shared), shaderlang::static, and their twins for `sh::`. docs/install.md explains them.

cmake_minimum_required(VERSION 3.16...3.25)
project(shaderlang LANGUAGES NONE)

# A compiler says what platform is meant. The project's own is asked, since another may be set up differently.
get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
set(language C)
if(CXX IN_LIST languages)
  set(language CXX)
elseif(NOT C IN_LIST languages)
  enable_language(C)
endif()
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)

find_program(SHADERLANG_CARGO cargo
  HINTS "$ENV{CARGO_HOME}/bin" "$ENV{USERPROFILE}/.cargo/bin" "$ENV{HOME}/.cargo/bin"
  NO_CMAKE_FIND_ROOT_PATH DOC "Rust's build tool")
if(NOT SHADERLANG_CARGO)
  message(FATAL_ERROR "shaderlang is written in Rust and needs cargo, which was not found. Set SHADERLANG_CARGO.")
endif()
set(SHADERLANG_RUST_TARGET "" CACHE STRING "The Rust target to build for; by default, that of the project's compiler")
set(SHADERLANG_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")
option(SHADERLANG_INSTALL "Install the libraries, the headers and the package files" ${is_top_level})

execute_process(COMMAND "${SHADERLANG_CARGO}" -vV OUTPUT_VARIABLE about WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT about MATCHES "host: ([^\r\n]+)")
  message(FATAL_ERROR "`${SHADERLANG_CARGO} -vV` does not name its host. Set SHADERLANG_CARGO to a Cargo that runs.")
endif()
set(host "${CMAKE_MATCH_1}")

set(target "${SHADERLANG_RUST_TARGET}")
if(NOT target)
  include(capi/rust-target.cmake)
  shaderlang_rust_target(target ${language} ${host})
endif()
if(NOT target)
  message(FATAL_ERROR "shaderlang knows no single Rust target for ${CMAKE_SYSTEM_NAME} on "
    "'${CMAKE_SYSTEM_PROCESSOR}' ${CMAKE_OSX_ARCHITECTURES}. Set SHADERLANG_RUST_TARGET.")
endif()
message(STATUS "shaderlang's Rust target: ${target}")

set(cargo_flags --package shaderlang-capi --release --locked --lib --target-dir "${SHADERLANG_TARGET_DIR}")
set(built "${SHADERLANG_TARGET_DIR}/release")
if(SHADERLANG_RUST_TARGET OR NOT target STREQUAL host)
  list(APPEND cargo_flags --target ${target})
  set(built "${SHADERLANG_TARGET_DIR}/${target}/release")
endif()
# Rust finds Microsoft's linker itself, and whoever names a target has set Cargo up for it.
if(CMAKE_CROSSCOMPILING AND NOT SHADERLANG_RUST_TARGET AND NOT target MATCHES "-msvc$")
  list(APPEND cargo_flags --config "target.${target}.linker='${CMAKE_${language}_COMPILER}'")
  if(CMAKE_${language}_COMPILER_TARGET)
    list(APPEND cargo_flags --config
      "target.${target}.rustflags=['-Clink-arg=--target=${CMAKE_${language}_COMPILER_TARGET}']")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND cargo_flags --config "target.${target}.rustflags=['-Clink-arg=--sysroot=${CMAKE_SYSROOT}']")
  endif()
endif()

# Cargo's files. The names in capitals also fill the templates of capi/, as the Makefile's do.
set(shared libshaderlang.so)
set(SONAME "")
set(IMPORT_LIBRARY "")
set(ARCHIVE libshaderlang.a)
set(system_libraries "")
if(target MATCHES "-windows-")
  set(shared shaderlang.dll)
  set(IMPORT_LIBRARY libshaderlang.dll.a)
  set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
  if(target MATCHES "-msvc$")
    set(IMPORT_LIBRARY shaderlang.dll.lib)
    set(ARCHIVE shaderlang.lib)
  endif()
elseif(target MATCHES "-apple-")
  set(shared libshaderlang.dylib)
  set(SONAME "@rpath/${shared}")
elseif(NOT target MATCHES "-android")
  set(system_libraries pthread dl m)
endif()
set(files ${shared} ${ARCHIVE} ${IMPORT_LIBRARY})
list(TRANSFORM files PREPEND "${built}/")

add_custom_target(shaderlang_cargo
  COMMAND "${SHADERLANG_CARGO}" build ${cargo_flags}
  BYPRODUCTS ${files}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
if(is_top_level OR SHADERLANG_INSTALL)
  set_target_properties(shaderlang_cargo PROPERTIES EXCLUDE_FROM_ALL FALSE)
endif()

add_library(shaderlang::shaderlang SHARED IMPORTED GLOBAL)
set_target_properties(shaderlang::shaderlang PROPERTIES
  IMPORTED_LOCATION "${built}/${shared}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
if(IMPORT_LIBRARY)
  set_target_properties(shaderlang::shaderlang PROPERTIES IMPORTED_IMPLIB "${built}/${IMPORT_LIBRARY}")
elseif(SONAME)
  set_target_properties(shaderlang::shaderlang PROPERTIES IMPORTED_SONAME "${SONAME}")
else()
  set_target_properties(shaderlang::shaderlang PROPERTIES IMPORTED_NO_SONAME TRUE)
endif()
add_dependencies(shaderlang::shaderlang shaderlang_cargo)

add_library(shaderlang::static STATIC IMPORTED GLOBAL)
set_target_properties(shaderlang::static PROPERTIES
  IMPORTED_LOCATION "${built}/${ARCHIVE}"
  INTERFACE_LINK_LIBRARIES "${system_libraries}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(shaderlang::static shaderlang_cargo)

include(capi/shaderlang-cxx.cmake)
shaderlang_add_cxx_targets("${CMAKE_CURRENT_SOURCE_DIR}/include/cxx" GLOBAL)

if(NOT SHADERLANG_INSTALL)
  return()
endif()

include(GNUInstallDirs)
set(libdir "${CMAKE_INSTALL_LIBDIR}")
if(IMPORT_LIBRARY)
  set(shared_dir BINDIR)
  install(FILES "${built}/${IMPORT_LIBRARY}" DESTINATION "${libdir}")
else()
  set(shared_dir LIBDIR)
endif()
install(PROGRAMS "${built}/${shared}" DESTINATION "${CMAKE_INSTALL_${shared_dir}}")
install(FILES "${built}/${ARCHIVE}" DESTINATION "${libdir}")
install(FILES include/shaderlang.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/GLSLANG DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/cxx/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shaderlang-cxx")
install(FILES capi/shaderlang-cxx.cmake DESTINATION "${libdir}/cmake/shaderlang")

file(STRINGS Cargo.toml VERSION REGEX "^version = " LIMIT_COUNT 1)
string(REGEX REPLACE ".*\"(.*)\"" "\\1" VERSION "${VERSION}")
list(TRANSFORM system_libraries PREPEND -l)
list(JOIN system_libraries " " SYSTEM_LIBRARIES)
# Every path starts from the libraries' folder, since `cmake --install --prefix` may still choose another root.
file(RELATIVE_PATH SHARED "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_${shared_dir}}/${shared}")
file(RELATIVE_PATH PREFIX "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH INCLUDEDIR "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(LIBDIR "\${pcfiledir}/..")
string(PREPEND PREFIX "${LIBDIR}/")
string(PREPEND INCLUDEDIR "${LIBDIR}/")
foreach(file shaderlang.pc shaderlang-cxx.pc)
  configure_file(capi/${file}.in ${file} @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${file}" DESTINATION "${libdir}/pkgconfig")
endforeach()

set(LIBDIR "${CMAKE_INSTALL_FULL_LIBDIR}")
set(INCLUDEDIR "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(file shaderlang-config.cmake shaderlang-config-version.cmake)
  configure_file(capi/${file}.in package/${file} @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/package/${file}" DESTINATION "${libdir}/cmake/shaderlang")
endforeach()
