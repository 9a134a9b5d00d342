/* KeyExpansion (FIPS 197, Algorithm 2), for either S-box. */
#ifndef PQM4_AES_SCHEDULE_H
#define PQM4_AES_SCHEDULE_H

#include "arch/base.h"
#include "core/stream/aes/slices.h"

/* Writes 4 * (rounds + 1) words. With a constant `rounds`, the last key stays in registers. */
LITHE_INLINE void expand_key(uint32_t *w, const uint8_t *key, size_t rounds,
                             uint32_t (*box)(uint32_t)) {
    const size_t length = rounds - 6, total = 4 * (rounds + 1);
    uint32_t last[8], constant = 1;
    _Pragma("GCC unroll 8") for (size_t i = 0; i < length; i++) {
        w[i] = last[i] = lithe_load32(key + 4 * i);
    }
    _Pragma("GCC unroll 10") for (size_t at = length; at < total; at += length) {
        uint32_t word = box(rotate(last[length - 1], 8)) ^ constant;
        constant = constant << 1 ^ (constant >> 7) * 0x11B;
        _Pragma("GCC unroll 8") for (size_t i = 0; i < length; i++) {
            if (i < 4 || at + i < total) {
                w[at + i] = word = last[i] ^= length == 8 && i == 4 ? box(word) : word;
            }
        }
    }
}

/* One function for each size of key, so that a program links only those that it uses. */
#define DEFINE_KEYS(cipher, ROUNDS, expand)                                                        \
    void cipher##_keys_##ROUNDS(uint32_t *keys, const uint8_t *key) {                              \
        expand(keys, key, ROUNDS);                                                                 \
    }
#define DEFINE_ALL_KEYS(cipher, expand)                                                            \
    DEFINE_KEYS(cipher, 10, expand) DEFINE_KEYS(cipher, 12, expand) DEFINE_KEYS(cipher, 14, expand)

#endif
