/* The rounds of AES in constant time: two blocks at once, sliced into eight words by the bits of a
 * byte. Within a word, the byte in row r and column c of block n is bit 8r + 2c + n.
 * `keys` are round keys 2p and 2p + 1, sliced as if they were the two blocks. */
#ifndef LITHE_CORE_STREAM_AES_SLICES_H
#define LITHE_CORE_STREAM_AES_SLICES_H

#include "core/stream/aes/sbox.h"

LITHE_NOINLINE static void substitute(uint32_t x[8], lithe_trail *trail) {
    lithe_reach(trail);
    substitute_but_constant(x);
    x[0] = ~x[0];
    x[1] = ~x[1];
    x[5] = ~x[5];
    x[6] = ~x[6];
}

LITHE_INLINE uint32_t rotate(uint32_t x, unsigned right) {
    return x >> right | x << (32 - right);
}

/* Swaps bit i of each byte of word j with bit j of the same byte of word i. */
static inline void transpose(uint32_t x[8]) {
    uint32_t mask = 0x0F0F0F0F;
    for (size_t step = 4; step > 0; step /= 2, mask ^= mask << step) {
        for (size_t i = 0; i < 8; i = (i + step + 1) & ~step) {
            uint32_t change = (x[i] >> step ^ x[i + step]) & mask;
            x[i] ^= change << step;
            x[i + step] ^= change;
        }
    }
}

static inline uint32_t sub_word(uint32_t word, uint32_t spare[8], lithe_trail *trail) {
    for (size_t b = 0; b < 8; b++) {
        spare[b] = word >> b;
    }
    substitute(spare, trail);
    word = 0;
    for (size_t b = 0; b < 8; b++) {
        word |= (spare[b] & 0x01010101) << b;
    }
    return word;
}

/* Bit b of a round key, for both blocks. */
LITHE_INLINE uint32_t round_key(const uint32_t keys[8], size_t round, size_t b) {
    uint32_t x = keys[b] >> round % 2 & 0x55555555;
    return x | x << 1;
}

/* Rows 2 and 3 turn by two columns, then rows 1 and 3 by one. */
LITHE_INLINE uint32_t shift_rows(uint32_t x) {
    uint32_t change = (x ^ x >> 4) & 0x0F0F0000;
    x ^= change ^ change << 4;
    return (x & 0x00FF00FF) | (x >> 2 & 0x3F003F00) | (x << 6 & 0xC000C000);
}

/* ShiftRows, MixColumns and AddRoundKey. Row r becomes 2 * (a[r] + a[r + 1]) plus the other three.
 * Doubling moves each word up by one, and adds the last to those that 0x1B names. */
LITHE_INLINE void mix(uint32_t blocks[8], const uint32_t keys[8], size_t round) {
    uint32_t top = shift_rows(blocks[7]);
    top ^= rotate(top, 8);
    uint32_t below = 0;
    for (size_t b = 0; b < 8; b++) {
        const uint32_t x = shift_rows(blocks[b]);
        const uint32_t pairs = x ^ rotate(x, 8);
        const uint32_t doubled = 0x1B >> b & 1 ? below ^ top : below;
        blocks[b] = doubled ^ rotate(x, 8) ^ rotate(pairs, 16) ^ round_key(keys, round, b);
        below = pairs;
    }
}

/* The last round, whose number must be even. It undoes the slicing, so that word 2c + n is column c
 * of block n. */
LITHE_INLINE void last_round(uint32_t x[8], const uint32_t keys[8], lithe_trail *trail) {
    substitute(x, trail);
    for (size_t b = 0; b < 8; b++) {
        x[b] = shift_rows(x[b]) ^ round_key(keys, 0, b);
    }
    transpose(x);
}

#endif
