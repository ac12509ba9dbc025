// What every header of the C interface needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// clang-format off
#ifdef __cplusplus
#define DAUB_BEGIN_C extern "C" {
#define DAUB_END_C }
#else
#define DAUB_BEGIN_C
#define DAUB_END_C
#endif
// clang-format on

/// Room for a C++ object of so many pointers and further bytes. The library does not compile if it is short.
#define DAUB_STORAGE(pointers, more)                                                                         \
    union {                                                                                                  \
        void* alignment;                                                                                     \
        unsigned char bytes[(pointers) * sizeof(void*) + (more)];                                            \
    }
