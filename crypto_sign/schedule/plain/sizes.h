/* Workspaces of the plain schedule, in bytes. plain.c says what they hold.
 *
 * The lithe_config.h that includes this says how many polynomials are held at a time:
 * LITHE_MATRIX_POLYS_ of A, and LITHE_VECTOR_POLYS_ of each of s1, s2, t0, t1 and y. */
#ifndef LITHE_SCHEDULE_PLAIN_SIZES_H
#define LITHE_SCHEDULE_PLAIN_SIZES_H

#include "schedule/shared/whole/sizes.h"

#define LITHE_PLAIN_WORK_(polys) (1348 + LITHE_STREAM_BYTES_ + 1024L * (polys))
#define LITHE_KEYGEN_WORK_(k, l, pk, sk, sig)                                                      \
    LITHE_PLAIN_WORK_(LITHE_MATRIX_POLYS_(k, l) + LITHE_VECTOR_POLYS_(l) + (k))
#define LITHE_SIGN_WORK_(k, l, pk, sk, sig)                                                        \
    LITHE_PLAIN_WORK_(LITHE_MATRIX_POLYS_(k, l) +                                                  \
                      2 * (LITHE_VECTOR_POLYS_(l) + LITHE_VECTOR_POLYS_(k)) + (l) + 2 * (k) + 1)
#define LITHE_VERIFY_WORK_(k, l, pk, sk, sig)                                                      \
    LITHE_PLAIN_WORK_(LITHE_MATRIX_POLYS_(k, l) + (l) + LITHE_VECTOR_POLYS_(k) + (k) + 1)
#define LITHE_SIGN_PREPARED_WORK_ LITHE_SIGN_WORK_
#define LITHE_VERIFY_PREPARED_WORK_ LITHE_VERIFY_WORK_

#endif
