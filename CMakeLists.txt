# For add_subdirectory and FetchContent: has Cargo build the library, and defines the same targets as the
# installed package, shaderlang::shaderlang (shared) and shaderlang::static. To install, use the Makefile.

cmake_minimum_required(VERSION 3.16...3.25)
project(shaderlang LANGUAGES NONE)

find_program(SHADERLANG_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" DOC "Rust's build tool")
if(NOT SHADERLANG_CARGO)
  message(FATAL_ERROR "shaderlang is written in Rust and needs cargo, which was not found. Set SHADERLANG_CARGO.")
endif()
set(SHADERLANG_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not the host")
set(SHADERLANG_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")

set(cargo_flags --release --locked --lib --target-dir "${SHADERLANG_TARGET_DIR}")
set(built "${SHADERLANG_TARGET_DIR}/release")
if(SHADERLANG_RUST_TARGET)
  list(APPEND cargo_flags --target ${SHADERLANG_RUST_TARGET})
  set(built "${SHADERLANG_TARGET_DIR}/${SHADERLANG_RUST_TARGET}/release")
endif()

set(shared "${built}/libshaderlang${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(static "${built}/libshaderlang.a")
set(import_library "")
set(system_libraries "")
if(WIN32)
  set(shared "${built}/shaderlang.dll")
  set(import_library "${built}/libshaderlang.dll.a")
  set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
  if(MSVC)
    set(static "${built}/shaderlang.lib")
    set(import_library "${built}/shaderlang.dll.lib")
  endif()
elseif(NOT APPLE AND NOT ANDROID)
  set(system_libraries pthread dl m)
endif()

add_custom_target(shaderlang_cargo
  COMMAND "${SHADERLANG_CARGO}" build ${cargo_flags}
  BYPRODUCTS "${shared}" "${static}" ${import_library}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set_target_properties(shaderlang_cargo PROPERTIES EXCLUDE_FROM_ALL FALSE)
endif()

add_library(shaderlang::shaderlang SHARED IMPORTED GLOBAL)
set_target_properties(shaderlang::shaderlang PROPERTIES
  IMPORTED_LOCATION "${shared}"
  IMPORTED_IMPLIB "${import_library}"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(shaderlang::shaderlang shaderlang_cargo)

add_library(shaderlang::static STATIC IMPORTED GLOBAL)
set_target_properties(shaderlang::static PROPERTIES
  IMPORTED_LOCATION "${static}"
  INTERFACE_LINK_LIBRARIES "${system_libraries}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(shaderlang::static shaderlang_cargo)
