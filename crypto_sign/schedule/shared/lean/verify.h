/* Verification in the memory of one polynomial. Three quarters of it accumulate a row of w, and
 * the last holds a quarter of the transform of z, straight from its packed form. */
#ifndef LITHE_SCHEDULE_SHARED_LEAN_VERIFY_H
#define LITHE_SCHEDULE_SHARED_LEAN_VERIFY_H

#include "schedule/shared/lean/scratch.h"

typedef struct {
    lithe_verify_head head;
    lithe_side side;
    lithe_row row;
} lithe_lean_verifier;

/* Adds an entry of A times a packed polynomial of z to the row. */
LITHE_INLINE void lithe_add_entry(lithe_job *job, const lithe_scheme *scheme,
                                  lithe_lean_verifier *work, const uint8_t *z, size_t row,
                                  size_t column) {
    int32_t *factor = work->row.folded.quarter;
    lithe_entry_start(job, &work->side.sampler, row, column);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        lithe_fold(factor, z, scheme->mask_format, quarter, &job->trail);
        lithe_ntt_quarter(factor, quarter, &job->trail);
        lithe_entry_mac(job, &work->side.sampler, &work->row.folded.sum[2 * quarter], factor, 2);
    }
}

#endif
