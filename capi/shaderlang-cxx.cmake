# Defines shaderlang::cxx and shaderlang::cxx_static: each library, behind the `sh::` headers that are in `folder`.
# That folder is searched first, so <GLSLANG/ShaderLang.h> is not revision 110's. Further arguments go to add_library.
function(shaderlang_add_cxx_targets folder)
  add_library(shaderlang::cxx INTERFACE IMPORTED ${ARGN})
  add_library(shaderlang::cxx_static INTERFACE IMPORTED ${ARGN})
  set_target_properties(shaderlang::cxx PROPERTIES INTERFACE_LINK_LIBRARIES shaderlang::shaderlang)
  set_target_properties(shaderlang::cxx_static PROPERTIES INTERFACE_LINK_LIBRARIES shaderlang::static)
  set_target_properties(shaderlang::cxx shaderlang::cxx_static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${folder}"
    INTERFACE_COMPILE_FEATURES cxx_std_17)
endfunction()
