/* The steps that all ways of signing share (FIPS 204, Algorithm 7). */
#ifndef LITHE_API_SIGNING_H
#define LITHE_API_SIGNING_H

#include "api/call.h"

/* A real key needs more attempts with a chance under 2^-256 (Appendix C). The limit also keeps the
 * nonces of y, of which an attempt takes up to 7, within their 16 bits. */
#define LITHE_MAX_ATTEMPTS 1024

/* Checks rnd, and derives the seed of y from K, rnd and the mu in the workspace. If `k` is NULL, it
 * takes K from the job's secret key, after checking the ranges of s1 and s2. */
int lithe_derive_mask_seed(lithe_job *job, const uint8_t *k, const uint8_t *rnd, size_t rnd_len);

/* Checks the seed, and calls lithe_schedule_open_seed. */
int lithe_open_seed(lithe_seed_job *seeded, const uint8_t *seed, size_t seed_len, int with_tr);

/* Derives K from the job's seed, and returns it. It lies in the place of the seed of y, which
 * lithe_derive_mask_seed then writes over it. */
const uint8_t *lithe_derive_k(lithe_seed_job *seeded);

/* The inputs of a call that takes mu, and a key in any form. */
typedef struct {
    const uint8_t *mu, *key, *rnd;
    size_t mu_len, key_len, rnd_len;
} lithe_signing_inputs;

/* The LITHE_SIZE_ of the workspace that a key of this length takes. */
LITHE_INLINE int lithe_signing_item(const lithe_scheme *scheme, size_t key_len) {
    if (scheme == NULL || key_len == scheme->sizes[LITHE_SIZE_SECRET_KEY]) {
        return LITHE_SIZE_SIGN_WORK;
    }
    return key_len == LITHE_SEED_BYTES ? LITHE_SIZE_SIGN_SEED_WORK : LITHE_SIZE_SIGN_PREPARED_WORK;
}

/* Takes the key and mu, and derives the seed of y. Hardened signing sets `again` for its repeat. */
int lithe_take_signing_inputs(lithe_seed_job *seeded, const lithe_signing_inputs *in, int again);

/* `hints_at` is lithe_hints_at, or for a signature without z, the end of c-tilde. */
LITHE_INLINE int lithe_attempt(lithe_job *job, uint8_t *sig, size_t hints_at, size_t attempt) {
    if (!lithe_schedule_sign_attempt(job, sig, sig + hints_at, attempt)) {
        return 0;
    }
    LITHE_DECLASSIFY(sig, hints_at + job->scheme->hint_bytes); /* it is the output */
    return 1;
}

/* Makes attempts from `*attempt` on, and stops at the one that is accepted. */
LITHE_INLINE int lithe_find_attempt(lithe_job *job, uint8_t *sig, size_t hints_at,
                                    size_t *attempt) {
    while (!lithe_attempt(job, sig, hints_at, *attempt)) {
        if (++*attempt >= LITHE_MAX_ATTEMPTS) {
            return LITHE_ERR_ATTEMPTS;
        }
    }
    return LITHE_OK;
}

/* Ends a signing call whose seed of y is known: makes the attempts, unless `error` is set, and
 * wipes. It is inline, because every frame between the caller and the attempt counts towards
 * working RAM. */
LITHE_INLINE int lithe_signing_finish(lithe_job *job, int error, uint8_t *sig, size_t sig_len,
                                      size_t work_len) {
    if (error == LITHE_OK) {
        error = lithe_check_output(job, sig, sig_len, LITHE_SIZE_SIGNATURE);
    }
    if (error == LITHE_OK) {
        size_t attempt = 0;
        lithe_schedule_sign_begin(job, work_len);
        error = lithe_find_attempt(job, sig, lithe_hints_at(job->scheme), &attempt);
    }
    return lithe_end(job, error, sig, sig_len);
}

#endif
