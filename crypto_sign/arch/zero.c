#include "arch/base.h"

/* A small C library's memset may take a byte at a time. The stores are volatile, so that the
 * compiler can neither drop them nor call memset in their place. */
LITHE_NOINLINE void lithe_zero(void *words, size_t bytes) {
    while (bytes % 64 != 0) {
        ((volatile uint8_t *)words)[--bytes] = 0;
    }
    for (volatile lithe_any_word *next = words; bytes != 0; bytes -= 64, next += 16) {
        next[0] = 0, next[1] = 0, next[2] = 0, next[3] = 0, next[4] = 0, next[5] = 0;
        next[6] = 0, next[7] = 0, next[8] = 0, next[9] = 0, next[10] = 0, next[11] = 0;
        next[12] = 0, next[13] = 0, next[14] = 0, next[15] = 0;
    }
}
