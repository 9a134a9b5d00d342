/* Rounding of single coefficients (FIPS 204, section 7.4), in constant time. */
#ifndef LITHE_ARCH_ROUNDING_H
#define LITHE_ARCH_ROUNDING_H

#include "arch/field.h"

#define LITHE_D 13

typedef struct {
    int32_t high, low;
} lithe_parts;

typedef struct {
    int32_t gamma2;
    int32_t steps;      /* (q - 1) / (2 * gamma2), the number of high parts */
    int32_t reciprocal; /* 2^25 / (2 * gamma2 / 2^9), rounded up */
} lithe_grid;

/* The grid whose high parts take `bits` bits: 6 or 4. */
LITHE_INLINE lithe_grid lithe_grid_of(size_t bits) {
    lithe_grid grid;
    grid.gamma2 = bits == 6 ? (LITHE_Q - 1) / 88 : (LITHE_Q - 1) / 32;
    grid.steps = bits == 6 ? 44 : 16;
    grid.reciprocal = bits == 6 ? (INT32_C(1) << 25) / 372 + 1 : (INT32_C(1) << 25) / 1023 + 1;
    return grid;
}

/* Algorithm 35, for a in [0, q). */
LITHE_INLINE lithe_parts lithe_power2round(int32_t a) {
    lithe_parts parts;
    parts.high = (a + (1 << (LITHE_D - 1)) - 1) >> LITHE_D;
    parts.low = a - parts.high * (1 << LITHE_D);
    return parts;
}

/* Algorithm 36, for a in [0, q). */
LITHE_INLINE lithe_parts lithe_decompose(lithe_grid grid, int32_t a) {
    /* An exact quotient: the dividend is under 2^15, and the reciprocal errs by under 2^-15. */
    int32_t high = (((a + grid.gamma2 - 1) >> 9) * grid.reciprocal) >> 25;
    int32_t wraps = lithe_if_negative(grid.steps - 1 - high);
    lithe_parts parts;
    parts.high = high & ~wraps;
    parts.low = a - high * 2 * grid.gamma2 + wraps;
    return parts;
}

/* The scaled low part: steps * low - high, which is steps * a centred modulo q. It keeps the order
 * of the low parts, and knows of the one more that high part 0 has. */
LITHE_INLINE int32_t lithe_scaled(lithe_grid grid, lithe_parts parts) {
    return grid.steps * parts.low - parts.high;
}

/* MakeHint (Algorithm 39), as 0 or 1, from the scaled low part of w plus steps * (c*t0 - c*s2).
 * The high part stays just while that is still centred. The constant is hidden so that it stays in
 * a register. */
LITHE_INLINE int lithe_needs_hint(int32_t scaled) {
    return (uint32_t)(scaled + lithe_hide(LITHE_Q / 2)) >= LITHE_Q;
}

/* A number whose high part is that of UseHint (Algorithm 40) for a hint of 1. The scaled low part
 * of `a` is positive just if the low part is. Not constant time: `a` is public.
 * In and out: under q in size. */
LITHE_INLINE int32_t lithe_hinted(lithe_grid grid, int32_t a) {
    const int rises = (uint32_t)(lithe_canonical(grid.steps * a) - 1) < LITHE_Q / 2;
    return lithe_positive(a) + (rises ? 2 * grid.gamma2 - LITHE_Q : -2 * grid.gamma2);
}

#endif
