/* From a seed to the parts of a key (FIPS 204, Algorithms 6 and 22 to 25). */
#ifndef LITHE_CORE_KEYS_H
#define LITHE_CORE_KEYS_H

#include "core/scheme.h"

#define LITHE_MAX_S_BYTES 128 /* of one packed polynomial of s1 or s2 */
#define LITHE_T0_BYTES 416
#define LITHE_T1_BYTES 320

/* Algorithm 6, line 1. Writes rho and the seed of s1 and s2, in that order. K is the next output of
 * `shake`. */
void lithe_expand_seed(const lithe_scheme *scheme, lithe_shake *shake, const uint8_t *seed,
                       uint8_t *rho, uint8_t *secret, lithe_trail *trail);

/* Adds a packed polynomial of s2 to its row of A * s1, packs t0 unless `t0` is NULL, and leaves
 * t1 in t. In: |t| <= 3q/4. */
void lithe_round_t(const lithe_scheme *scheme, int32_t *t, const uint8_t *s2, uint8_t *t0,
                   int32_t spare[LITHE_CHUNK], lithe_trail *trail);

/* The same for `count` coefficients, a multiple of 32. */
LITHE_INLINE void lithe_round_part(const lithe_scheme *scheme, int32_t *t, const uint8_t *s2,
                                   uint8_t *t0, int32_t spare[LITHE_CHUNK], size_t count,
                                   lithe_trail *trail) {
    for (size_t first = 0; first < count; first += LITHE_CHUNK, t += LITHE_CHUNK) {
        lithe_unpack(spare, s2 + lithe_packed_bytes(scheme->secret_format, first), LITHE_CHUNK,
                     scheme->secret_format, trail);
        for (size_t i = 0; i < LITHE_CHUNK; i++) {
            lithe_parts parts = lithe_power2round(lithe_positive(t[i] + spare[i]));
            t[i] = parts.high;
            spare[i] = parts.low;
        }
        if (t0 != NULL) {
            lithe_pack(t0 + lithe_packed_bytes(LITHE_T0_FORMAT, first), spare, LITHE_CHUNK,
                       LITHE_T0_FORMAT, trail);
        }
    }
}

/* Whether every coefficient of s1 and s2 is within eta, which skDecode does not promise, and no
 * part of K is blank. Whoever knows K can compute the mask of a deterministic signature, and from
 * that s1. */
int lithe_secrets_look_sound(const lithe_scheme *scheme, const uint8_t *sk, lithe_trail *trail);

/* out = NTT of a packed polynomial. */
LITHE_INLINE void lithe_transform_packed(int32_t *out, const uint8_t *packed, uint32_t format,
                                         lithe_trail *trail) {
    lithe_unpack(out, packed, LITHE_N, format, trail);
    lithe_ntt(out, trail);
}

#endif
