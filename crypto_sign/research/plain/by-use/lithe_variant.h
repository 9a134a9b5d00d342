/* The plain schedule with one polynomial each of A, s1, s2, t0, t1 and y, made again at each use,
 * after Shapoval. y comes from its seed. The key's vectors come from their packed form, or from the
 * job's `derive` under small_key.c. schedule/plain/plain.c says what each of these functions gives.
 */
#ifndef LITHE_VARIANT_H
#define LITHE_VARIANT_H

#include "research/plain/entries.h"

#define LITHE_VARIANT_VECTORS

LITHE_INLINE void hold_transforms(lithe_poly *held, const uint8_t *packed, size_t count,
                                  uint32_t format, lithe_trail *trail) {
    (void)held;
    (void)packed;
    (void)count;
    (void)format;
    (void)trail;
}

static const int32_t *held_transform(lithe_job *job, lithe_poly *held, const uint8_t *packed,
                                     uint32_t format, size_t first, size_t index) {
    packed = job->derive != NULL ? job->derive(job, first + index)
                                 : packed + lithe_packed_bytes(format, index * LITHE_N);
    transform_vector(held, packed, 1, format, &job->trail);
    return *held;
}

static void multiply_secret(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                            lithe_poly *a, lithe_poly *s1_hat, const uint8_t *s1) {
    for (size_t i = 0; i < scheme->k; i++) {
        for (size_t j = 0; j < scheme->l; j++) {
            add_term(job, out[i], a, i, j,
                     held_transform(job, s1_hat, s1, scheme->secret_format, 0, j));
        }
    }
}

static void multiply_mask(lithe_job *job, lithe_poly *out, lithe_poly *a, lithe_poly *y,
                          lithe_poly *spare, size_t attempt) {
    (void)spare;
    for (size_t i = 0; i < job->scheme->k; i++) {
        for (size_t j = 0; j < job->scheme->l; j++) {
            expand_mask(job->scheme, job->work, *y, attempt, j, &job->trail);
            lithe_ntt(*y, &job->trail);
            add_term(job, out[i], a, i, j, *y);
        }
    }
}

/* Algorithm 12 of the thesis keeps z whole, and transforms it again for each row. */
LITHE_INLINE void hold_response(const int32_t *z, lithe_trail *trail) {
    (void)z;
    (void)trail;
}

static void multiply_response(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                              lithe_poly *a, lithe_poly *z, lithe_poly *spare) {
    (void)multiply_matrix; /* it needs a whole vector of transforms, which this variant never has */
    for (size_t i = 0; i < scheme->k; i++) {
        for (size_t j = 0; j < scheme->l; j++) {
            memcpy(spare, z[j], sizeof *spare);
            lithe_ntt(*spare, &job->trail);
            add_term(job, out[i], a, i, j, *spare);
        }
    }
}

static const int32_t *held_mask(lithe_job *job, lithe_poly *y, size_t attempt, size_t index) {
    expand_mask(job->scheme, job->work, *y, attempt, index, &job->trail);
    return *y;
}

#endif
