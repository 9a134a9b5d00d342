/* Verification (FIPS 204, Algorithms 3 and 8). */
#include "api/prepared.h"
#include "api/verifying.h"
#include "core/weak_keys.h"

LITHE_INLINE int check(lithe_job *job, const uint8_t *sig) {
    lithe_verify_work *work = job->work;
    lithe_verify_head *head = &work->head;
    if (!lithe_schedule_verify_begin(job, sig)) {
        return LITHE_ERR_SIGNATURE;
    }
    lithe_verify_start(job, sig, head->first.mu);
    lithe_sample_challenge(job->scheme, &work->spare.shake, &head->first.c, head->c_tilde,
                           &job->trail);
    lithe_schedule_verify_challenge(job);
    for (size_t i = 0; i < job->scheme->k; i++) {
        lithe_verify_row(job, sig, i);
    }
    return lithe_verify_compare(job);
}

LITHE_INLINE int finish(lithe_job *job, int error, const uint8_t *sig, size_t sig_len) {
    if (error == LITHE_OK) {
        error = lithe_is_blank_key(job->scheme, job->key)
                    ? LITHE_ERR_KEY
                    : lithe_check_encoding(job->scheme, sig, sig_len);
    }
    if (error == LITHE_OK) {
        error = check(job, sig);
    }
    lithe_verify_end(job);
    return error;
}

LITHE_PUBLIC int lithe_verify(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                              const uint8_t *msg, size_t msg_len, const uint8_t *ctx,
                              size_t ctx_len, const uint8_t *pk, size_t pk_len, void *work,
                              size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_VERIFY_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, pk, pk_len, LITHE_SIZE_PUBLIC_KEY);
    }
    if (error == LITHE_OK) {
        lithe_head *head = work;
        uint8_t *tr = head->hashing.seeds.mu;
        lithe_hash_public_key(scheme, &head->hashing.stream.shake, tr, scheme->tr_bytes, pk,
                              &job.trail);
        error = lithe_hash_message(&job, tr, msg, msg_len, ctx, ctx_len);
    }
    return finish(&job, error, sig, sig_len);
}

LITHE_PUBLIC int lithe_verify_mu(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                                 const uint8_t *mu, size_t mu_len, const uint8_t *pk, size_t pk_len,
                                 void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_VERIFY_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, pk, pk_len, LITHE_SIZE_PUBLIC_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(&job, mu, mu_len);
    }
    return finish(&job, error, sig, sig_len);
}

LITHE_PUBLIC int lithe_verify_prepared(const lithe_scheme *scheme, const uint8_t *sig,
                                       size_t sig_len, const uint8_t *msg, size_t msg_len,
                                       const uint8_t *ctx, size_t ctx_len, const uint8_t *prepared,
                                       size_t prepared_len, void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_VERIFY_PREPARED_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_prepared_public(&job, prepared, prepared_len);
    }
    if (error == LITHE_OK) {
        const uint8_t *tr = job.prepared - LITHE_MAX_TR_BYTES;
        error = lithe_hash_message(&job, tr, msg, msg_len, ctx, ctx_len);
    }
    return finish(&job, error, sig, sig_len);
}

LITHE_PUBLIC int lithe_verify_prepared_mu(const lithe_scheme *scheme, const uint8_t *sig,
                                          size_t sig_len, const uint8_t *mu, size_t mu_len,
                                          const uint8_t *prepared, size_t prepared_len, void *work,
                                          size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_VERIFY_PREPARED_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_prepared_public(&job, prepared, prepared_len);
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(&job, mu, mu_len);
    }
    return finish(&job, error, sig, sig_len);
}
