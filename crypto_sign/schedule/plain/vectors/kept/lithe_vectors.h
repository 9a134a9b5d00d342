/* s1, s2, t0 and y as the standard has them: made once, and held whole. */
#ifndef LITHE_VECTORS_H
#define LITHE_VECTORS_H

#include "lithe_matrix.h"

/* Readies `held` to give the transforms of `count` packed polynomials. */
LITHE_INLINE void hold_transforms(lithe_poly *held, const uint8_t *packed, size_t count,
                                  uint32_t format, lithe_trail *trail) {
    transform_vector(held, packed, count, format, trail);
}

LITHE_INLINE const int32_t *held_transform(lithe_poly *held, const uint8_t *packed, size_t index,
                                           uint32_t format, lithe_trail *trail) {
    (void)packed;
    (void)format;
    (void)trail;
    return held[index];
}

/* out = A * NTT(s1). */
LITHE_INLINE void multiply_secret(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                                  lithe_poly *a, lithe_poly *s1_hat, const uint8_t *s1) {
    transform_vector(s1_hat, s1, scheme->l, scheme->secret_format, &job->trail);
    multiply_matrix(job, scheme, out, a, s1_hat);
}

/* out = A * NTT(y), for the y of this attempt. `spare` has room for a whole vector. */
LITHE_INLINE void multiply_mask(lithe_job *job, lithe_poly *out, lithe_poly *a, lithe_poly *y,
                                lithe_poly *spare, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    lithe_plain_work *work = job->work;
    for (size_t j = 0; j < scheme->l; j++) {
        expand_mask(scheme, work, y[j], attempt, j, &job->trail);
        memcpy(spare[j], y[j], sizeof spare[j]);
        lithe_ntt(spare[j], &job->trail);
    }
    multiply_matrix(job, scheme, out, a, spare);
}

LITHE_INLINE const int32_t *held_mask(lithe_job *job, lithe_poly *y, size_t attempt, size_t index) {
    (void)job;
    (void)attempt;
    return y[index];
}

#endif
