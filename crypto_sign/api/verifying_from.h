/* The steps that both ways to verify from sources share. */
#ifndef LITHE_API_VERIFYING_FROM_H
#define LITHE_API_VERIFYING_FROM_H

#include "api/verifying.h"
#include "schedule/stored.h"

LITHE_STATIC_ASSERT(tr_fits_the_spare, LITHE_MAX_TR_BYTES <= LITHE_MAX_COMMITMENT_BYTES);

LITHE_INLINE int lithe_is_source(const lithe_source *source) {
    return source != NULL && source->read != NULL;
}

/* In place of lithe_begin. The sources are already in `stored`. */
LITHE_INLINE int lithe_begin_from(lithe_stored_job *stored, const lithe_scheme *scheme,
                                  const uint8_t *tr, size_t tr_len, void *work, size_t work_len) {
    int error = lithe_begin(&stored->job, scheme, work, work_len, LITHE_SIZE_VERIFY_WORK);
    if (error == LITHE_OK) {
        error =
            lithe_extend(&stored->job, work_len, lithe_size(scheme, LITHE_SIZE_VERIFY_FROM_WORK));
    }
    if (error == LITHE_OK && !(lithe_is_source(stored->sig) && lithe_is_source(stored->pk) &&
                               tr != NULL && tr_len == LITHE_TR_BYTES)) {
        error = LITHE_ERR_ARGUMENT;
    }
    if (error == LITHE_OK) {
        /* A wipe by a callback shows only if what schedule/callbacks.c checks is not blank. */
        lithe_zero(work, sizeof(lithe_seeds));
        ((lithe_seeds *)work)->secret[0] = 1;
    }
    return error;
}

/* Starts on the key, and reads c-tilde into the spare. That is the only time that it is read. */
LITHE_INLINE int lithe_open_sources(lithe_stored_job *stored) {
    lithe_job *job = &stored->job;
    lithe_verify_work *work = job->work;
    stored->sound_words = 0;
    lithe_shake_start(lithe_key_hash(job), LITHE_SHAKE256, &job->trail);
    const int error = lithe_schedule_stored_begin(stored);
    return error != LITHE_OK ? error
                             : lithe_source_read(job, stored->sig, 0, work->spare.c_tilde,
                                                 job->scheme->commitment_bytes);
}

/* In place of lithe_verify_row. */
LITHE_INLINE int lithe_verify_stored_row(lithe_stored_job *stored, size_t row) {
    lithe_job *job = &stored->job;
    int32_t *w = NULL;
    const int error = lithe_schedule_stored_row(stored, &w, row);
    if (error == LITHE_OK) {
        lithe_verify_work *work = job->work;
        lithe_commitment_add(job->scheme, &work->head.hash, w, work->spare.w1, &job->trail);
    }
    return error;
}

#endif
