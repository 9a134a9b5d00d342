/* The steps that all ways to verify share (FIPS 204, Algorithm 8). They are inline, because
 * every frame above a row counts towards working RAM. */
#ifndef LITHE_API_VERIFYING_H
#define LITHE_API_VERIFYING_H

#include "api/call.h"
#include "core/hints.h"

/* The workspace, as the API uses it between its calls to the schedule. */
typedef struct {
    lithe_verify_head head;
    union {
        lithe_shake shake;                           /* while c is sampled */
        uint8_t w1[LITHE_W1_BYTES];                  /* while a row of w is hashed */
        uint8_t c_tilde[LITHE_MAX_COMMITMENT_BYTES]; /* while the hash is compared */
        /* The other phases are those of hardened verification. */
        struct {
            lithe_shake shake;
            union {
                uint32_t lanes[LITHE_MU_BYTES / 4]; /* read back from a sponge, to be compared */
                lithe_challenge c;                  /* sampled a second time */
            } copy;
        } first_round;
        /* By now the schedule has finished, so this may pass LITHE_VERIFY_API_BYTES. */
        union {
            uint32_t lanes[LITHE_MAX_COMMITMENT_BYTES / 4];
            lithe_poly z;
        } second_round;
    } spare;
} lithe_verify_work;

#define LITHE_VERIFY_WORK_SIZE(k, l, pk, sk, sig) LITHE_BYTES(lithe_verify_work, 1)
LITHE_ASSERT_WORK(VERIFY_WORK, >=, LITHE_VERIFY_WORK_SIZE);
LITHE_STATIC_ASSERT(verify_api_bytes, sizeof(lithe_verify_head) +
                                              sizeof(((lithe_verify_work *)0)->spare.first_round) ==
                                          LITHE_VERIFY_API_BYTES);

/* Lines 2 and 3: checks the length of the signature, and the encoding of its hints. */
LITHE_INLINE int lithe_check_encoding(const lithe_scheme *scheme, const uint8_t *sig,
                                      size_t sig_len) {
    if (lithe_is_missing(sig, sig_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    return sig_len == scheme->sizes[LITHE_SIZE_SIGNATURE] &&
                   lithe_hints_valid(scheme, sig + lithe_hints_at(scheme))
               ? LITHE_OK
               : LITHE_ERR_SIGNATURE;
}

/* Starts the hash of line 12, and copies c-tilde. If the challenge and the last comparison each
 * read it from the signature, whoever changed it between them could forge. */
LITHE_INLINE void lithe_verify_start(lithe_job *job, const uint8_t *sig, const uint8_t *mu) {
    lithe_verify_head *head = job->work;
    lithe_commitment_start(&head->hash, mu, &job->trail);
    lithe_copy(head->c_tilde, sig, job->scheme->commitment_bytes);
}

/* Lines 9 and 10 for one row, whose high parts go into the hash. */
LITHE_INLINE void lithe_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    lithe_verify_work *work = job->work;
    int32_t *w = lithe_schedule_verify_row(job, sig, row);
    lithe_use_hints(job->scheme, sig + lithe_hints_at(job->scheme), row, w, &job->trail);
    lithe_commitment_add(job->scheme, &work->head.hash, w, work->spare.w1, &job->trail);
}

/* Lines 12 and 13: finishes the hash of w1, and compares it with c-tilde. It finds the workspace
 * through the job, because arguments would have to stay on the stack during the loop over the
 * rows. */
LITHE_INLINE int lithe_verify_compare(lithe_job *job) {
    lithe_verify_work *work = job->work;
    lithe_commitment_finish(job->scheme, &work->head.hash, work->spare.c_tilde, &job->trail);
    return lithe_differ(work->spare.c_tilde, work->head.c_tilde, job->scheme->commitment_bytes,
                        &job->trail)
               ? LITHE_ERR_SIGNATURE
               : LITHE_OK;
}

/* Verification wipes its workspace too, because a message or a signature can be confidential
 * (section 3.6.3). */
LITHE_INLINE void lithe_verify_end(lithe_job *job) {
    lithe_zero(job->work, job->work_bytes);
}

#endif
