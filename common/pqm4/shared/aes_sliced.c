/* AES in constant time, on the library's S-box and in the layout of its slices.h.
 *
 * ShiftRows is left out, as in Adomnicai and Peyrin's "fixslicing". After i rounds, row r is then
 * r * i columns to the right of its place, and MixColumns and the round keys follow it there. */
#include "pqm4/shared/aes_schedule.h"
#include "pqm4/shared/primitives.h"

#define UNROLLED _Pragma("GCC unroll 8")

/* Scheduling before registers are given out would spill most of the S-box. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns", "no-tree-reassoc", "no-tree-ter", "ira-region=one")
#endif

LITHE_INLINE void swap_bits(uint32_t x[8], size_t i, unsigned step, uint32_t mask) {
    const uint32_t change = (x[i] >> step ^ x[i + step]) & mask;
    x[i] ^= change << step;
    x[i + step] ^= change;
}

/* `transpose` of slices.h, on registers. */
LITHE_INLINE void slice(uint32_t x[8]) {
    UNROLLED for (size_t n = 0; n < 4; n++) {
        swap_bits(x, n, 4, 0x0F0F0F0F);
    }
    UNROLLED for (size_t n = 0; n < 4; n++) {
        swap_bits(x, n + (n & 2), 2, 0x33333333);
    }
    UNROLLED for (size_t n = 0; n < 4; n++) {
        swap_bits(x, 2 * n, 1, 0x55555555);
    }
}

static uint32_t compute_word(uint32_t word) {
    uint32_t x[8];
    UNROLLED for (size_t b = 0; b < 8; b++) {
        x[b] = word >> b;
    }
    substitute_but_constant(x);
    word = 0x63636363;
    UNROLLED for (size_t b = 0; b < 8; b++) {
        word ^= (x[b] & 0x01010101) << b;
    }
    return word;
}

/* Column c of four, after row r has moved by r * turns columns to the right. */
LITHE_INLINE uint32_t moved(const uint32_t *columns, size_t stride, size_t c, size_t turns) {
    uint32_t column = 0;
    UNROLLED for (size_t r = 0; r < 4; r++) {
        column |= columns[(c - r * turns) % 4 * stride] & 0xFFU << 8 * r;
    }
    return column;
}

/* The constant of the S-box passes through MixColumns unchanged, so the round keys add it. They
 * are sliced from the last, since each takes twice the room of its words. */
LITHE_NOINLINE static void slice_keys(uint32_t *keys, size_t rounds) {
    for (size_t round = rounds + 1; round-- > 0;) {
        uint32_t x[8];
        UNROLLED for (size_t c = 0; c < 4; c++) {
            x[2 * c] = x[2 * c + 1] =
                moved(keys + 4 * round, 1, c, round) ^ (round ? 0x63636363 : 0);
        }
        slice(x);
        UNROLLED for (size_t b = 0; b < 8; b++) {
            keys[8 * round + b] = x[b];
        }
    }
}

LITHE_INLINE void expand(uint32_t *keys, const uint8_t *key, size_t rounds) {
    expand_key(keys, key, rounds, compute_word);
    slice_keys(keys, rounds);
}

DEFINE_ALL_KEYS(pqm4_aes_sliced, expand)

/* Each byte takes the one that is so many rows below it, and so many columns to its right. */
LITHE_INLINE uint32_t from(uint32_t x, unsigned rows, unsigned columns) {
    const unsigned bits = 2 * (columns % 4);
    const uint32_t wrapping = 0x01010101U * ((1U << bits) - 1);
    if (bits == 0) {
        return rotate(x, 8 * rows);
    }
    return rotate((x & ~wrapping) ^ rotate(x & wrapping, 24), 8 * rows + bits);
}

/* As `mix` of slices.h, where the rows have moved by `turns`. */
LITHE_INLINE void mix_moved(uint32_t x[8], const uint32_t key[8], unsigned turns) {
    const uint32_t last = from(x[7], 1, turns), top = x[7] ^ last;
    uint32_t below = top;
    UNROLLED for (size_t b = 0; b < 8; b++) {
        const uint32_t next = b < 7 ? from(x[b], 1, turns) : last, pairs = x[b] ^ next;
        const uint32_t doubled = 0x1A >> b & 1 ? below ^ top : below;
        x[b] = key[b] ^ doubled ^ next ^ from(pairs, 2, 2 * turns);
        below = pairs;
    }
}

void pqm4_aes_sliced(uint8_t *out, const uint8_t *in, const uint32_t *keys, size_t rounds) {
    uint32_t x[8];
    UNROLLED for (size_t i = 0; i < 8; i++) {
        x[i] = lithe_load32(in + 16 * (i % 2) + 4 * (i / 2));
    }
    slice(x);
    UNROLLED for (size_t b = 0; b < 8; b++) {
        x[b] ^= keys[b];
    }
    for (size_t round = 1;; round++) {
        substitute_but_constant(x);
        keys += 8;
        if (round == rounds) {
            break;
        }
        switch (round % 4) {
        case 0:
            mix_moved(x, keys, 0);
            break;
        case 1:
            mix_moved(x, keys, 1);
            break;
        case 2:
            mix_moved(x, keys, 2);
            break;
        default:
            mix_moved(x, keys, 3);
        }
    }
    UNROLLED for (size_t b = 0; b < 8; b++) {
        x[b] ^= keys[b];
    }
    slice(x);
    /* After 10 or 14 rounds, rows 1 and 3 are two columns from their places. */
    const uint32_t astray = rounds % 4 ? 0xFF00FF00 : 0;
    UNROLLED for (size_t i = 0; i < 4; i++) {
        const uint32_t change = (x[i] ^ x[i + 4]) & astray;
        lithe_store32(out + 16 * (i % 2) + 4 * (i / 2), x[i] ^ change);
        lithe_store32(out + 16 * (i % 2) + 4 * (i / 2) + 8, x[i + 4] ^ change);
    }
}
