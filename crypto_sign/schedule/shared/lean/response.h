/* The steps of a signing attempt that the streamed and tiny schedules share, and take in different
 * orders. Each works in the scratch memory. Those that return an int return 0 to reject the
 * attempt. Line numbers are those of FIPS 204, Algorithm 7. */
#ifndef LITHE_SCHEDULE_SHARED_LEAN_RESPONSE_H
#define LITHE_SCHEDULE_SHARED_LEAN_RESPONSE_H

#include "schedule/shared/lean/scratch.h"

/* Returns one packed polynomial of the secret key. `index` counts through s1, s2 and t0. It is
 * found in an expanded key, but may have to be made from a seed. Call it through the three
 * functions below, which say what that overwrites. */
const uint8_t *lithe_lean_find_or_make(lithe_job *job, size_t index);

/* s1 is always kept, so this overwrites nothing. */
LITHE_INLINE const uint8_t *lithe_lean_s1(lithe_job *job, size_t column) {
    return lithe_lean_find_or_make(job, column);
}

/* From a seed, this overwrites side.stream and the last polynomial of s2 that was made. */
LITHE_INLINE const uint8_t *lithe_lean_find_or_make_s2(lithe_job *job, size_t row) {
    return lithe_lean_find_or_make(job, job->scheme->l + row);
}

/* From a seed, this multiplies by a row of A. So it overwrites all the scratch memory, including a
 * challenge in side.response.c, as well as the lithe_idle_row and the last polynomial of s2. */
LITHE_INLINE const uint8_t *lithe_lean_find_or_make_t0(lithe_job *job, size_t row) {
    return lithe_lean_find_or_make(job, (size_t)job->scheme->l + job->scheme->k + row);
}

/* Line 11: sets the scratch polynomial to the transform of one polynomial of y. */
void lithe_lean_mask(lithe_job *job, size_t attempt, size_t column);

/* Lines 19, 21 and 23, for one row: subtracts c * s2 from the scaled low parts in `w`, which gives
 * those of r0, and tests their size. */
int lithe_lean_low(lithe_job *job, const lithe_challenge *c, lithe_w w, const uint8_t *s2);

/* Lines 18, 20 and 23, for one column: takes y again, computes and tests z = y + c * s1, and packs
 * it unless `out` is NULL. */
int lithe_lean_z(lithe_job *job, const lithe_challenge *c, uint8_t *out, size_t attempt,
                 size_t column);

/* The same for every column, into the signature if that has z. */
LITHE_INLINE int lithe_lean_all_z(lithe_job *job, const lithe_challenge *c, uint8_t *sig,
                                  const uint8_t *hints, size_t attempt) {
    for (size_t j = 0; j < job->scheme->l; j++) {
        uint8_t *out = sig + lithe_z_at(job->scheme, j);
        if (!lithe_lean_z(job, c, lithe_has_z(job->scheme, sig, hints) ? out : NULL, attempt, j)) {
            return 0;
        }
    }
    return 1;
}

/* Line 25, for one row: sets the scratch polynomial to c * t0. It is inline, because the stack is
 * deepest here. */
LITHE_INLINE void lithe_lean_ct0(lithe_job *job, const lithe_challenge *c, const uint8_t *t0) {
    lithe_scratch *scratch = lithe_scratch_of(job);
    lithe_wide_ct0(job->scheme, &scratch->row, c, t0, scratch->side.response.quarter, &job->trail);
}

/* Lines 26 and 28, for one row: tests the c * t0 that lithe_lean_ct0 left, and packs the hints.
 * `w` holds the r0 that lithe_lean_low left. */
int lithe_lean_hint(lithe_job *job, uint8_t *hints, const lithe_w w, size_t row);

#endif
