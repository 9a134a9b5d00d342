/* The commitment hash c-tilde, and the challenge c that comes from it. */
#ifndef LITHE_CORE_CHALLENGE_H
#define LITHE_CORE_CHALLENGE_H

#include "core/scheme.h"

/* The tau terms of c. They are public: see "What is declassified" in docs/security.md. */
typedef struct {
    uint32_t signs[2]; /* little-endian; bit n is set if term n is negative */
    uint8_t positions[LITHE_MAX_TAU];
} lithe_challenge;

LITHE_INLINE size_t lithe_is_negative(const lithe_challenge *c, size_t term) {
    return (size_t)(((const uint8_t *)c->signs)[term / 8] >> term % 8) & 1;
}

/* Room for w1Encode of half a polynomial. */
#define LITHE_W1_BYTES 96

/* To hash mu and w1, call start, then add for each row of w, then finish. */
void lithe_commitment_start(lithe_shake *hash, const uint8_t *mu, lithe_trail *trail);

/* Absorbs the high parts of w, and leaves its scaled low parts (see lithe_split). In: |w| < q. */
void lithe_commitment_add(const lithe_scheme *scheme, lithe_shake *hash, int32_t *w,
                          uint8_t spare[LITHE_W1_BYTES], lithe_trail *trail);

/* Writes c-tilde. */
void lithe_commitment_finish(const lithe_scheme *scheme, lithe_shake *hash, uint8_t *out,
                             lithe_trail *trail);

/* SampleInBall (Algorithm 29), in two halves: its lines 2 and 3, and the rest. */

LITHE_INLINE void lithe_start_challenge(const lithe_scheme *scheme, lithe_shake *shake,
                                        const uint8_t *c_tilde, lithe_trail *trail) {
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, c_tilde, scheme->commitment_bytes, trail);
    lithe_shake_finish(shake, trail);
}

void lithe_read_challenge(const lithe_scheme *scheme, lithe_shake *shake, lithe_challenge *c,
                          lithe_trail *trail);

/* SampleInBall as a whole. */
void lithe_sample_challenge(const lithe_scheme *scheme, lithe_shake *shake, lithe_challenge *c,
                            const uint8_t *c_tilde, lithe_trail *trail);

/* out = NTT(scale * c). |scale| <= q. */
void lithe_transform_challenge(const lithe_scheme *scheme, int32_t *out, const lithe_challenge *c,
                               int32_t scale, lithe_trail *trail);

#endif
