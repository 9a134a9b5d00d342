/* What the variations share that make entries of A again each time that they are needed. */
#ifndef LITHE_SCHEDULE_PLAIN_ON_DEMAND_H
#define LITHE_SCHEDULE_PLAIN_ON_DEMAND_H

#include "core/sample.h"
#include "schedule/plain/layout.h"

/* Nothing is expanded ahead. */
LITHE_INLINE void expand_matrix(lithe_job *job, lithe_poly *a) {
    (void)job;
    (void)a;
}

/* The polynomial after `out` is in use, so the end of the entry and its surplus go by `chunk`. */
static void expand_entry(lithe_job *job, int32_t *out, size_t row, size_t column) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    lithe_plain_work *work = job->work;
    if (job->prepared != NULL) {
        memcpy(out, lithe_prepared_entry(job, row, column), sizeof(lithe_poly));
        return;
    }
    lithe_matrix_start(scheme, &work->stream, job->key, row, column, &job->trail);
    const size_t held = lithe_matrix_fill(scheme, &work->stream, (uint32_t *)out, 0,
                                          LITHE_N - LITHE_SURPLUS - 1, &job->trail);
    lithe_matrix_fill(scheme, &work->stream, (uint32_t *)work->chunk, 0, LITHE_N - held,
                      &job->trail);
    memcpy(out + held, work->chunk, (LITHE_N - held) * sizeof *out);
}

#endif
