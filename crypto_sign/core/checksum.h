/* The check on all that the library trusts from one call to the next. It finds accidents, and is
 * no defence against someone who can write the memory.
 *
 * It takes the bytes as little-endian words, the coefficients of a polynomial, and evaluates that
 * modulo a prime of 48 bits (see lithe_sum_words). So a change within one word always shows, and
 * any other accident passes with a chance of about 2^-48. It runs in constant time. */
#ifndef LITHE_CORE_CHECKSUM_H
#define LITHE_CORE_CHECKSUM_H

#include "arch/trail.h"

/* The sum to start from. It is not 0, so blank memory does not match its own blank checksum. */
#define LITHE_CHECKSUM_START 0x4C544845U

/* Continues `sum` over bytes at any alignment. Zeros fill the last word. */
uint64_t lithe_checksum(uint64_t sum, const void *bytes, size_t length, lithe_trail *trail);

/* 1 if two checksums differ, else 0. */
LITHE_INLINE int lithe_checksums_differ(uint64_t a, uint64_t b) {
    int differ = ((uint32_t)(a ^ b) | (uint32_t)((a ^ b) >> 32)) != 0;
    /* It is 0 unless memory was damaged. */
    LITHE_DECLASSIFY(&differ, sizeof differ);
    return differ;
}

#endif
