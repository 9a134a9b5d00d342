/* The tests of size that reject an attempt, a signature or a key. */
#ifndef LITHE_CORE_BOUNDS_H
#define LITHE_CORE_BOUNDS_H

#include "core/scheme.h"

/* Makes the result of a test public. */
LITHE_INLINE int lithe_verdict(int outside) {
    /* The chance that a coefficient of z or r0 fails is the same for every key. The test of c * t0
     * can tell only of t0, which need not be secret (FIPS 204, section 6.1). */
    LITHE_DECLASSIFY(&outside, sizeof outside);
    return outside;
}

LITHE_INLINE int lithe_rejects(const int32_t *a, size_t count, int32_t low, int32_t high,
                               lithe_trail *trail) {
    return lithe_verdict(lithe_outside(a, count, low, high, trail));
}

/* |z| < gamma1 - beta. */
LITHE_INLINE lithe_range lithe_range_of_z(const lithe_scheme *scheme) {
    const int32_t limit = LITHE_FORMAT_OFFSET(scheme->mask_format) - scheme->beta - 1;
    return (lithe_range){-limit, limit};
}

/* |r0| < gamma2 - beta, for the scaled low parts. */
LITHE_INLINE lithe_range lithe_range_of_r0(const lithe_scheme *scheme) {
    const int32_t steps = scheme->steps;
    const int32_t limit = LITHE_Q / 2 - steps * (scheme->beta + 1);
    return (lithe_range){1 - steps - limit, limit};
}

LITHE_INLINE int lithe_rejects_z(const lithe_scheme *scheme, const int32_t *z, size_t count,
                                 lithe_trail *trail) {
    const lithe_range range = lithe_range_of_z(scheme);
    return lithe_rejects(z, count, range.low, range.high, trail);
}

/* Unpacks polynomial `j` of a signature's z. Returns 0 if it is too large. */
LITHE_INLINE int lithe_unpack_z(const lithe_scheme *scheme, int32_t *out, const uint8_t *sig,
                                size_t j, lithe_trail *trail) {
    lithe_unpack(out, sig + lithe_z_at(scheme, j), LITHE_N, scheme->mask_format, trail);
    return !lithe_rejects_z(scheme, out, LITHE_N, trail);
}

/* Whether all of a signature's z is small enough. */
LITHE_INLINE int lithe_z_fits(const lithe_scheme *scheme, const uint8_t *sig, int32_t *spare,
                              lithe_trail *trail) {
    size_t j = 0;
    while (j < scheme->l && lithe_unpack_z(scheme, spare, sig, j, trail)) {
        j++;
    }
    return j == scheme->l;
}

LITHE_INLINE int lithe_rejects_r0(const lithe_scheme *scheme, const int32_t *scaled, size_t count,
                                  lithe_trail *trail) {
    const lithe_range range = lithe_range_of_r0(scheme);
    return lithe_rejects(scaled, count, range.low, range.high, trail);
}

/* Whether a coefficient has |c * t0| >= gamma2. With the wider gamma2 none can, since
 * |c * t0| <= 60 * 2^12. */
LITHE_INLINE int lithe_rejects_ct0(const lithe_scheme *scheme, const int32_t *ct0,
                                   lithe_trail *trail) {
    const int32_t limit = lithe_grid_of(6).gamma2 - 1;
    return scheme->w1_bits == 6 && lithe_rejects(ct0, LITHE_N, -limit, limit, trail);
}

#endif
