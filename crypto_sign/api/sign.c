/* Signing (FIPS 204, Algorithms 2 and 7). */
#include "api/prepared.h"
#include "api/signing.h"
#include "core/keys.h"

LITHE_NOINLINE int lithe_derive_mask_seed(lithe_job *job, const uint8_t *k, const uint8_t *rnd,
                                          size_t rnd_len) {
    const lithe_scheme *scheme = job->scheme;
    if (rnd_len != 0 && (rnd == NULL || rnd_len != scheme->rnd_bytes)) {
        return LITHE_ERR_ARGUMENT;
    }
    if (k == NULL) {
        if (!lithe_secrets_look_sound(scheme, job->key, &job->trail)) {
            return LITHE_ERR_KEY;
        }
        k = job->key + LITHE_K_AT;
    }
    /* Algorithm 7, line 7. Without randomness ML-DSA hashes zeros, and round 3.1 nothing. Round 3.1
     * takes randomness as the seed itself, so a stuck generator gives the key away. Here it is
     * hashed as in ML-DSA, and a verifier cannot tell the difference. */
    lithe_seeds *seeds = &lithe_head_of(job)->hashing.seeds;
    lithe_shake *shake = &lithe_head_of(job)->hashing.stream.shake;
    lithe_shake_start(shake, LITHE_SHAKE256, &job->trail);
    lithe_shake_absorb(shake, k, LITHE_K_BYTES, &job->trail);
    if (rnd_len == 0 && scheme->rnd_bytes == LITHE_RND_BYTES) {
        rnd_len = LITHE_RND_BYTES;
        rnd = memset(seeds->secret, 0, rnd_len); /* K may lie here, but has been absorbed */
    }
    lithe_shake_absorb(shake, rnd, rnd_len, &job->trail);
    lithe_shake_absorb(shake, seeds->mu, LITHE_MU_BYTES, &job->trail);
    lithe_shake_finish(shake, &job->trail);
    lithe_shake_squeeze(shake, seeds->secret, LITHE_SECRET_SEED_BYTES, &job->trail);
    return LITHE_OK;
}

/* Starts a call that has an expanded key and a message, as far as mu. */
LITHE_INLINE int begin(lithe_job *job, const lithe_scheme *scheme, const uint8_t *msg,
                       size_t msg_len, const uint8_t *ctx, size_t ctx_len, const uint8_t *sk,
                       size_t sk_len, void *work, size_t work_len) {
    int error = lithe_begin(job, scheme, work, work_len, LITHE_SIZE_SIGN_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    return error == LITHE_OK ? lithe_hash_message(job, sk + LITHE_TR_AT, msg, msg_len, ctx, ctx_len)
                             : error;
}

/* Ends a call whose mu is known, with the K of the job's secret key. */
LITHE_INLINE int finish(lithe_job *job, int error, uint8_t *sig, size_t sig_len, const uint8_t *rnd,
                        size_t rnd_len, size_t work_len) {
    if (error == LITHE_OK) {
        error = lithe_derive_mask_seed(job, NULL, rnd, rnd_len);
    }
    return lithe_signing_finish(job, error, sig, sig_len, work_len);
}

LITHE_PUBLIC int lithe_sign(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                            const uint8_t *msg, size_t msg_len, const uint8_t *ctx, size_t ctx_len,
                            const uint8_t *sk, size_t sk_len, const uint8_t *rnd, size_t rnd_len,
                            void *work, size_t work_len) {
    lithe_job job;
    const int error = begin(&job, scheme, msg, msg_len, ctx, ctx_len, sk, sk_len, work, work_len);
    return finish(&job, error, sig, sig_len, rnd, rnd_len, work_len);
}

LITHE_PUBLIC int lithe_sign_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                               const uint8_t *mu, size_t mu_len, const uint8_t *sk, size_t sk_len,
                               const uint8_t *rnd, size_t rnd_len, void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(&job, mu, mu_len);
    }
    return finish(&job, error, sig, sig_len, rnd, rnd_len, work_len);
}

LITHE_PUBLIC int lithe_sign_prepared(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                     const uint8_t *msg, size_t msg_len, const uint8_t *ctx,
                                     size_t ctx_len, const uint8_t *prepared, size_t prepared_len,
                                     const uint8_t *rnd, size_t rnd_len, void *work,
                                     size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_PREPARED_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_prepared_secret(&job, prepared, prepared_len);
    }
    if (error == LITHE_OK) {
        const uint8_t *tr = job.key + LITHE_TR_AT;
        error = lithe_hash_message(&job, tr, msg, msg_len, ctx, ctx_len);
    }
    return finish(&job, error, sig, sig_len, rnd, rnd_len, work_len);
}

LITHE_PUBLIC int lithe_sign_prepared_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                        const uint8_t *mu, size_t mu_len, const uint8_t *prepared,
                                        size_t prepared_len, const uint8_t *rnd, size_t rnd_len,
                                        void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_PREPARED_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_prepared_secret(&job, prepared, prepared_len);
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(&job, mu, mu_len);
    }
    return finish(&job, error, sig, sig_len, rnd, rnd_len, work_len);
}

/* Randomised signing exactly as round 3.1 has it, which its published test vectors need. */
LITHE_NOINLINE static int take_mask_seed(lithe_job *job, const uint8_t *rnd, size_t rnd_len) {
    if (rnd_len != LITHE_SECRET_SEED_BYTES) {
        return LITHE_ERR_ARGUMENT;
    }
    /* The seed that this derives is thrown away. The call is for its checks, which also refuse
     * ML-DSA, whose rnd is shorter. */
    const int error = lithe_derive_mask_seed(job, NULL, rnd, rnd_len);
    if (error == LITHE_OK) {
        memcpy(lithe_head_of(job)->hashing.seeds.secret, rnd, rnd_len);
    }
    return error;
}

LITHE_PUBLIC int lithe_sign_unhashed_for_test_vectors(const lithe_scheme *scheme, uint8_t *sig,
                                                      size_t sig_len, const uint8_t *msg,
                                                      size_t msg_len, const uint8_t *ctx,
                                                      size_t ctx_len, const uint8_t *sk,
                                                      size_t sk_len, const uint8_t *rnd,
                                                      size_t rnd_len, void *work, size_t work_len) {
    lithe_job job;
    int error = begin(&job, scheme, msg, msg_len, ctx, ctx_len, sk, sk_len, work, work_len);
    if (error == LITHE_OK) {
        error = take_mask_seed(&job, rnd, rnd_len);
    }
    return lithe_signing_finish(&job, error, sig, sig_len, work_len);
}
