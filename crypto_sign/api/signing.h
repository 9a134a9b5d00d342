/* The steps that all ways of signing share (FIPS 204, Algorithm 7). */
#ifndef LITHE_API_SIGNING_H
#define LITHE_API_SIGNING_H

#include "api/call.h"

/* A real key fails this often with a chance under 2^-256 (Appendix C), and the nonces of y, up to
 * 7 an attempt, stay within their 16 bits. */
#define LITHE_MAX_ATTEMPTS 1024

/* Follows mu: checks rnd and a stored key, and derives the seed of y from K. `k` is NULL to take K
 * from the stored key. */
int lithe_derive_mask_seed(lithe_job *job, const uint8_t *k, const uint8_t *rnd, size_t rnd_len);

/* Makes the job ready to sign with the key of a seed. `with_tr` asks for tr, in seeds.mu. */
int lithe_open_seed(lithe_seed_job *seeded, const uint8_t *seed, size_t seed_len, int with_tr);

/* Derives K into the place of the seed of y, which is hashed from it. */
const uint8_t *lithe_derive_k(lithe_seed_job *seeded);

LITHE_INLINE int lithe_attempt(lithe_job *job, uint8_t *sig, size_t attempt) {
    if (!lithe_schedule_sign_attempt(job, sig, attempt)) {
        return 0;
    }
    LITHE_DECLASSIFY(sig, job->scheme->sizes[LITHE_SIZE_SIGNATURE]); /* it is the output */
    return 1;
}

/* Makes attempts from `*attempt` on, and stops at the one that is accepted. */
LITHE_INLINE int lithe_find_attempt(lithe_job *job, uint8_t *sig, size_t *attempt) {
    while (!lithe_attempt(job, sig, *attempt)) {
        if (++*attempt >= LITHE_MAX_ATTEMPTS) {
            return LITHE_ERR_ATTEMPTS;
        }
    }
    return LITHE_OK;
}

/* All that follows the seed of y, unless there is an error already. It is inline, because every
 * frame between the caller and the attempt counts towards working RAM. */
LITHE_INLINE int lithe_signing_finish(lithe_job *job, int error, uint8_t *sig, size_t sig_len) {
    if (error == LITHE_OK) {
        error = lithe_check_output(job, sig, sig_len, LITHE_SIZE_SIGNATURE);
    }
    if (error == LITHE_OK) {
        size_t attempt = 0;
        lithe_schedule_sign_begin(job);
        error = lithe_find_attempt(job, sig, &attempt);
    }
    return lithe_end(job, error, sig, sig_len);
}

#endif
