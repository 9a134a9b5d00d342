/* The steps that plain and hardened verification share (FIPS 204, Algorithm 8). They are inline,
 * because every frame above a row counts towards working RAM. */
#ifndef LITHE_API_VERIFYING_H
#define LITHE_API_VERIFYING_H

#include "api/call.h"
#include "core/hints.h"

typedef struct {
    lithe_verify_head head;
    union {
        lithe_shake shake;
        uint8_t bytes[LITHE_W1_BYTES];
        struct {
            lithe_shake shake;
            uint32_t words[sizeof(lithe_challenge) / 4];
        } twice;
        lithe_poly poly; /* only after the last */
    } spare;
} lithe_verify_work;

LITHE_STATIC_ASSERT(verify_spare, sizeof(lithe_verify_work) <= LITHE_VERIFY_WORK_BYTES(ML_DSA_44));

/* Lines 2 and 3. */
LITHE_INLINE int lithe_check_encoding(const lithe_scheme *scheme, const uint8_t *sig,
                                      size_t sig_len) {
    if (lithe_is_missing(sig, sig_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    return sig_len == scheme->sizes[LITHE_SIZE_SIGNATURE] && lithe_hints_valid(scheme, sig)
               ? LITHE_OK
               : LITHE_ERR_SIGNATURE;
}

/* Starts the hash of line 12, and copies c-tilde. If the challenge and the last comparison each
 * read it from the signature, whoever changed it between them could forge. */
LITHE_INLINE void lithe_verify_start(lithe_job *job, const uint8_t *sig, const uint8_t *mu) {
    lithe_verify_head *head = job->work;
    lithe_commitment_start(&head->hash, mu, &job->trail);
    memcpy(head->c_tilde, sig, job->scheme->commitment_bytes);
}

/* Lines 9 and 10 for one row, whose high parts go into the hash. */
LITHE_INLINE void lithe_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    lithe_verify_work *work = job->work;
    int32_t *w = lithe_schedule_verify_row(job, sig, row);
    lithe_use_hints(job->scheme, sig, row, w, &job->trail);
    lithe_commitment_add(job->scheme, &work->head.hash, w, work->spare.bytes, &job->trail);
}

/* A message or a signature can be confidential too (section 3.6.3). */
LITHE_INLINE void lithe_verify_end(lithe_job *job) {
    lithe_wipe(job->work, job->work_bytes);
}

#endif
