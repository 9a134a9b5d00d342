/* Verification (FIPS 204, Algorithm 8) of a signature and a key that come from sources. */
#include "api/verifying_from.h"

/* Whether the key that was read is that of tr, and is not all 0x00 or all 0xFF. */
LITHE_INLINE int is_the_key(lithe_stored_job *stored, const uint8_t *tr) {
    lithe_job *job = &stored->job;
    uint8_t *found = ((lithe_verify_work *)job->work)->spare.c_tilde;
    lithe_shake_finish(lithe_key_hash(job), &job->trail);
    lithe_shake_squeeze(lithe_key_hash(job), found, job->scheme->tr_bytes, &job->trail);
    return !lithe_differ(found, tr, job->scheme->tr_bytes, &job->trail) &&
           lithe_not_zeros(stored) != 0 && lithe_not_ones(stored) != 0;
}

/* All that comes before the rows. */
LITHE_NOINLINE static int start(lithe_stored_job *stored) {
    lithe_job *job = &stored->job;
    lithe_verify_work *work = job->work;
    const int error = lithe_open_sources(stored);
    if (error == LITHE_OK) {
        lithe_verify_start(job, work->spare.c_tilde, work->head.first.mu);
        lithe_sample_challenge(job->scheme, &work->spare.shake, &work->head.first.c,
                               work->head.c_tilde, &job->trail);
        lithe_schedule_verify_challenge(job);
    }
    return error;
}

LITHE_INLINE int check(lithe_stored_job *stored, const uint8_t *tr) {
    lithe_job *job = &stored->job;
    int error = start(stored);
    for (size_t i = 0; i < job->scheme->k && error == LITHE_OK; i++) {
        error = lithe_verify_stored_row(stored, i);
    }
    if (error != LITHE_OK) {
        return error;
    }
    return is_the_key(stored, tr) ? lithe_verify_compare(job) : LITHE_ERR_KEY;
}

LITHE_PUBLIC int lithe_verify_from(const lithe_scheme *scheme, const lithe_source *sig,
                                   const uint8_t *mu, size_t mu_len, const lithe_source *pk,
                                   const uint8_t *tr, size_t tr_len, void *work, size_t work_len) {
    lithe_stored_job stored;
    stored.sig = sig;
    stored.pk = pk;
    int error = lithe_begin_from(&stored, scheme, tr, tr_len, work, work_len);
    if (error == LITHE_OK) {
        error = lithe_take_mu(&stored.job, mu, mu_len);
    }
    if (error == LITHE_OK) {
        error = check(&stored, tr);
    }
    lithe_verify_end(&stored.job);
    return error;
}
