/* A as the standard has it: expanded once, and held whole. */
#ifndef LITHE_MATRIX_H
#define LITHE_MATRIX_H

#include "core/sample.h"
#include "schedule/plain/layout.h"

/* ExpandA (Algorithm 32). The surplus of each entry falls on the next polynomial, still unused. */
static void expand_matrix(lithe_job *job, lithe_poly *a) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    lithe_plain_work *work = job->work;
    for (size_t i = 0; i < scheme->k; i++) {
        for (size_t j = 0; j < scheme->l; j++, a++) {
            if (job->prepared != NULL) {
                memcpy(a, lithe_prepared_entry(job, i, j), sizeof *a);
            } else {
                lithe_matrix_entry(scheme, &work->stream, (uint32_t *)a, job->key, i, j,
                                   &job->trail);
            }
        }
    }
}

/* out = A * v, as transforms. */
static void multiply_matrix(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                            lithe_poly *a, lithe_poly *v) {
    lithe_reach(&job->trail);
    (void)job;
    for (size_t i = 0; i < scheme->k; i++) {
        lithe_dot(out[i], a + i * scheme->l, (const int32_t *)v, scheme->l, &job->trail);
    }
}

#endif
