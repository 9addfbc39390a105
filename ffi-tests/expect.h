/* What every program here shares. A program passes if it exits with 0 and writes nothing to stderr. */

#ifndef EXPECT_H
#define EXPECT_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the program unless `condition` holds, and then shows `context`, a string. */
#define CHECK_IN(condition, context)                                                             \
    do {                                                                                         \
        if (!(condition)) {                                                                      \
            fprintf(stderr, "%s:%d: failed: %s\n%s\n", __FILE__, __LINE__, #condition, context); \
            _Exit(1);                                                                            \
        }                                                                                        \
    } while (0)

#define CHECK(condition) CHECK_IN(condition, "")

/* FNV-1a, which also checks what a hash function is promised. */
static inline uint64_t hash_name(const char* name, size_t length) {
    uint64_t hash = 0xCBF29CE484222325u;
    CHECK(strlen(name) == length);
    while (*name) {
        hash = (hash ^ (unsigned char)*name++) * 0x100000001B3u;
    }
    return hash;
}

#ifdef __cplusplus
#include <string>

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

#define CHECK_HAS(text, part) CHECK_IN(contains(text, part), std::string(text).c_str())
#define CHECK_LACKS(text, part) CHECK_IN(!contains(text, part), std::string(text).c_str())
#endif

#endif
