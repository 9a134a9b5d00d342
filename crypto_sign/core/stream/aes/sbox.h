/* The S-box of AES (FIPS 197, section 5.1.1) on 32 bytes at once, without a table.
 * Word b holds bit b of each byte.
 *
 * It inverts in GF(16)[y] / (y^2 + y + k), where GF(16) is GF(2)[z] / (z^4 + z + 1) and
 * k = z^3 + z^2 + z. In the field of AES, z is 0x5D and y is 0x1F: of all such towers, this one
 * has the sparsest changes of basis. */
#ifndef LITHE_CORE_STREAM_AES_SBOX_H
#define LITHE_CORE_STREAM_AES_SBOX_H

#include "arch/trail.h"

typedef struct {
    uint32_t z0, z1, z2, z3; /* the coefficients of each power */
} nibbles;

LITHE_INLINE nibbles nibbles_add(nibbles a, nibbles b) {
    return (nibbles){a.z0 ^ b.z0, a.z1 ^ b.z1, a.z2 ^ b.z2, a.z3 ^ b.z3};
}

LITHE_INLINE nibbles nibbles_times_z(nibbles a) {
    return (nibbles){a.z3, a.z0 ^ a.z3, a.z1, a.z2};
}

LITHE_INLINE nibbles nibbles_add_if(nibbles sum, nibbles a, uint32_t bit) {
    sum.z0 ^= a.z0 & bit;
    sum.z1 ^= a.z1 & bit;
    sum.z2 ^= a.z2 & bit;
    sum.z3 ^= a.z3 & bit;
    return sum;
}

/* sum + a * b, a bit of b at a time, which needs the fewest registers. */
LITHE_INLINE nibbles nibbles_add_product(nibbles sum, nibbles a, nibbles b) {
    sum = nibbles_add_if(sum, a, b.z0);
    a = nibbles_times_z(a);
    sum = nibbles_add_if(sum, a, b.z1);
    a = nibbles_times_z(a);
    sum = nibbles_add_if(sum, a, b.z2);
    return nibbles_add_if(sum, nibbles_times_z(a), b.z3);
}

/* a^14, factored from its algebraic normal form. */
LITHE_INLINE nibbles nibbles_invert(nibbles a) {
    const uint32_t a01 = a.z0 ^ a.z1;
    const uint32_t a23 = a.z2 ^ a.z3;
    const uint32_t a123 = a.z1 ^ a23;
    return (nibbles){a01 ^ a23 ^ (a.z2 & ((a.z0 | a.z1) ^ (a.z1 & a.z3))),
                     a.z3 ^ (a.z2 & a01) ^ (a.z1 & (a.z0 | a.z3)),
                     a23 ^ (a.z0 & (a.z1 ^ (a.z2 | a.z3))), a123 ^ (a.z3 & (a.z0 ^ (a.z1 | a.z2)))};
}

/* 1 / (high * y + low) = (high * y + high + low) / (k * high^2 + low * (high + low))
 * It leaves out the constant 0x63 of the affine map. */
LITHE_INLINE void substitute_but_constant(uint32_t x[8]) {
    const uint32_t x16 = x[1] ^ x[6];
    const uint32_t x23 = x[2] ^ x[3];
    const uint32_t x27 = x[2] ^ x[7];
    const uint32_t x57 = x[5] ^ x[7];
    const nibbles low = {x[0] ^ x16, x23 ^ x[6] ^ x[7], x27 ^ x[4], x16 ^ x27};
    const nibbles high = {x[1] ^ x23 ^ x57, x16 ^ x[4] ^ x[5], x23, x57};
    const nibbles sum = nibbles_add(high, low);
    const nibbles k_square = {high.z1 ^ high.z2, high.z0, high.z0 ^ high.z1 ^ high.z3,
                              high.z0 ^ high.z1};
    const nibbles scale = nibbles_invert(nibbles_add_product(k_square, low, sum));
    const nibbles zero = {0, 0, 0, 0};
    const nibbles l = nibbles_add_product(zero, scale, sum);
    const nibbles h = nibbles_add_product(zero, scale, high);

    /* Back to the basis of AES and through its affine map, in one. */
    const uint32_t l01 = l.z0 ^ l.z1;
    const uint32_t h01 = h.z0 ^ h.z1;
    const uint32_t l2h3 = l.z2 ^ h.z3;
    x[0] = l01 ^ h.z1 ^ h.z2;
    x[1] = l.z0 ^ h.z3;
    x[2] = l01 ^ l.z2 ^ h01;
    x[3] = l01;
    x[4] = l.z0 ^ l.z3 ^ h.z0 ^ l2h3;
    x[5] = l.z1 ^ l.z3 ^ l2h3;
    x[6] = h01 ^ h.z3;
    x[7] = l.z1 ^ l2h3;
}

#endif
