/* Signing with the key of Shapoval's Algorithms 10 and 11, which holds the seed of s1 and s2 in
 * their place: rho, K and tr as in a secret key, that seed, and t0. Only the bench calls this. */
#include "api/signing.h"
#include "core/keys.h"
#include "core/sample.h"

#define lithe_sign_small_key LITHE_NAME_(sign_small_key)

typedef struct {
    lithe_job job;
    uint8_t s[LITHE_MAX_S_BYTES + 4]; /* unpacking may read a word past the end */
} small_job;

LITHE_INLINE size_t t0_at(const lithe_scheme *scheme, size_t row) {
    return lithe_s1_at(scheme, 0) + LITHE_SECRET_SEED_BYTES + row * LITHE_T0_BYTES;
}

/* The job's `derive`. */
static const uint8_t *derive(lithe_job *job, size_t index) {
    const lithe_scheme *scheme = job->scheme;
    const size_t secrets = (size_t)scheme->l + scheme->k;
    uint8_t *s = ((small_job *)job)->s;
    if (index >= secrets) {
        return job->key + t0_at(scheme, index - secrets);
    }
    lithe_sample_secrets(scheme, &lithe_head_of(job)->hashing.stream, s,
                         job->key + lithe_s1_at(scheme, 0), index, 1, &job->trail);
    return s;
}

/* As lithe_sign with no context and no randomness, in the same workspace. */
int lithe_sign_small_key(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                         const uint8_t *msg, size_t msg_len, const uint8_t *key, size_t key_len,
                         void *work, size_t work_len);

LITHE_PUBLIC int lithe_sign_small_key(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                      const uint8_t *msg, size_t msg_len, const uint8_t *key,
                                      size_t key_len, void *work, size_t work_len) {
    small_job small;
    lithe_job *job = &small.job;
    int error = lithe_begin(job, scheme, work, work_len, LITHE_SIZE_SIGN_WORK);
    if (error == LITHE_OK && (key == NULL || key_len != t0_at(scheme, scheme->k))) {
        error = LITHE_ERR_KEY;
    }
    if (error == LITHE_OK) {
        job->key = key;
        job->derive = derive;
        error = lithe_hash_message(job, key + LITHE_TR_AT, msg, msg_len, NULL, 0);
    }
    if (error == LITHE_OK) {
        error = lithe_derive_mask_seed(job, key + LITHE_K_AT, NULL, 0);
    }
    error = lithe_signing_finish(job, error, sig, sig_len, work_len);
    lithe_zero(small.s, sizeof small.s);
    return error;
}
