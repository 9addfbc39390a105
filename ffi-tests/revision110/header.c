/* Is only compiled, as C89, C11, C++98 and C++20. */

#ifdef GL_HEADERS_FIRST
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#endif

#include <GLSLANG/ShaderLang.h>
#include <GLSLANG/ShaderLang.h>

#ifdef GL_HEADERS_LAST
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#endif

#if ANGLE_SH_VERSION != 110 || !defined(_COMPILER_INTERFACE_INCLUDED_)
#error "hosts test both of these macros"
#endif

typedef char hash_has_64_bits[sizeof(khronos_uint64_t) == 8 && (khronos_uint64_t)-1 > 0 ? 1 : -1];

/* Hosts declare the functions like this, so any other type is a conflict. */
#ifdef __cplusplus
extern "C" {
#endif
int ShInitialize(void);
int ShFinalize(void);
void ShInitBuiltInResources(ShBuiltInResources*);
void* ShConstructCompiler(ShShaderType, ShShaderSpec, ShShaderOutput, const ShBuiltInResources*);
void ShDestruct(ShHandle);
int ShCompile(const ShHandle, const char* const[], size_t, int);
void ShGetInfo(const ShHandle, ShShaderInfo, size_t*);
void ShGetInfoLog(const ShHandle, char*);
void ShGetObjectCode(const ShHandle, char*);
void ShGetActiveAttrib(const ShHandle, int, size_t*, int*, ShDataType*, char*, char*);
void ShGetActiveUniform(const ShHandle, int, size_t*, int*, ShDataType*, char*, char*);
void ShGetNameHashingEntry(const ShHandle, int, char*, char*);
void ShGetInfoPointer(const ShHandle, ShShaderInfo, void**);
extern khronos_uint64_t (*host_hash)(const char*, size_t);
extern ShHashFunction64 host_hash;
#ifdef __cplusplus
}
#endif
