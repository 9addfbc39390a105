/* A browser's use of `sh::`, for a caller in C or Rust. HOST names the copy, since one program may hold two. */
#include <stdbool.h>
#include <stddef.h>

struct Host {
    void *(*construct)(bool is_fragment, bool is_webgl2, bool to_essl);
    /* Copies out all the results. Gives the length of the code, which is 0 for a shader that is rejected. */
    size_t (*compile)(void *handle, const char *source);
    const char *(*log)(void *handle);
    void (*destruct)(void *handle);
};

#ifdef __cplusplus
extern "C" const Host HOST;
#else
extern const struct Host HOST;
#endif
