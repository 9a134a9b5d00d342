/* Randomised signing exactly as round 3.1 has it, which its published test vectors need. */
#include "api/signing.h"
#include "core/keys.h"

LITHE_NOINLINE static int take_mask_seed(lithe_job *job, const uint8_t *rnd, size_t rnd_len) {
    if (rnd_len != LITHE_SECRET_SEED_BYTES) {
        return LITHE_ERR_ARGUMENT;
    }
    /* This makes the usual checks, and refuses ML-DSA, whose rnd is shorter. */
    const int error = lithe_derive_mask_seed(job, NULL, rnd, rnd_len);
    if (error == LITHE_OK) {
        memcpy(((lithe_seeds *)job->work)->secret, rnd, rnd_len);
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
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_hash_message(&job, sk + LITHE_TR_AT, msg, msg_len, ctx, ctx_len);
    }
    if (error == LITHE_OK) {
        error = take_mask_seed(&job, rnd, rnd_len);
    }
    return lithe_signing_finish(&job, error, sig, sig_len);
}
