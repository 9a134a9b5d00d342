/* Signing that releases nothing faulty after one skipped instruction.
 *
 * It finds the accepted attempt, derives the seed of y again, repeats that attempt alone, and
 * compares the two signatures by their checksums. One glitch can spoil only one of them. Verifying
 * would not do: a signature with a faulty y is valid, and gives the key away. */
#include "api/prepared.h"
#include "api/signing.h"
#include "core/checksum.h"

typedef struct {
    const uint8_t *mu, *key, *rnd;
    size_t mu_len, key_len, rnd_len;
} inputs;

/* The LITHE_SIZE_ of the workspace that a key of this length takes. */
static int work_item(const lithe_scheme *scheme, size_t key_len) {
    if (scheme == NULL || key_len == scheme->sizes[LITHE_SIZE_SECRET_KEY]) {
        return LITHE_SIZE_SIGN_WORK;
    }
    return key_len == LITHE_SEED_BYTES ? LITHE_SIZE_SIGN_SEED_WORK : LITHE_SIZE_SIGN_PREPARED_WORK;
}

/* Takes the key and mu, and derives the seed of y. */
LITHE_NOINLINE static int take_inputs(lithe_seed_job *seeded, const inputs *in, int again) {
    lithe_job *job = &seeded->job;
    const int item = work_item(job->scheme, in->key_len);
    int error = LITHE_OK;
    if (item == LITHE_SIZE_SIGN_WORK) {
        error = lithe_take_key(job, in->key, in->key_len, LITHE_SIZE_SECRET_KEY);
    } else if (item == LITHE_SIZE_SIGN_PREPARED_WORK) {
        error = lithe_take_prepared_secret(job, in->key, in->key_len);
    } else if (!again) {
        error = lithe_open_seed(seeded, in->key, in->key_len, 0);
    } else {
        seeded->seed = in->key;
        error = lithe_schedule_confirm_seed(seeded) ? LITHE_OK : LITHE_ERR_FAULT;
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(job, in->mu, in->mu_len);
    }
    if (error == LITHE_OK) {
        const uint8_t *k = item == LITHE_SIZE_SIGN_SEED_WORK ? lithe_derive_k(seeded) : NULL;
        error = lithe_derive_mask_seed(job, k, in->rnd, in->rnd_len);
    }
    return error;
}

LITHE_INLINE uint64_t signature_sum(lithe_job *job, const uint8_t *sig) {
    return lithe_checksum(LITHE_CHECKSUM_START, sig, job->scheme->sizes[LITHE_SIZE_SIGNATURE],
                          &job->trail);
}

/* Only its last line gives LITHE_OK. */
LITHE_NOINLINE static int repeat(lithe_seed_job *seeded, const inputs *in, uint8_t *sig,
                                 size_t attempt) {
    lithe_job *job = &seeded->job;
    const uint64_t first = signature_sum(job, sig);
    /* Past the limit, the nonces of y would wrap and repeat those of other attempts. */
    if (attempt >= LITHE_MAX_ATTEMPTS || take_inputs(seeded, in, 1) != LITHE_OK ||
        !lithe_schedule_confirm_begin(job) || !lithe_attempt(job, sig, attempt)) {
        return LITHE_ERR_FAULT;
    }
    return lithe_checksums_differ(first, signature_sum(job, sig)) ? LITHE_ERR_FAULT : LITHE_OK;
}

LITHE_PUBLIC int lithe_sign_hardened(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                     const uint8_t *mu, size_t mu_len, const uint8_t *key,
                                     size_t key_len, const uint8_t *rnd, size_t rnd_len, void *work,
                                     size_t work_len) {
    const inputs in = {mu, key, rnd, mu_len, key_len, rnd_len};
    volatile int result = LITHE_ERR_FAULT;
    size_t attempt = 0;
    lithe_seed_job seeded;
    int error = lithe_begin(&seeded.job, scheme, work, work_len, work_item(scheme, key_len));
    if (error == LITHE_OK) {
        error = lithe_check_output(&seeded.job, sig, sig_len, LITHE_SIZE_SIGNATURE);
    }
    if (error == LITHE_OK) {
        error = take_inputs(&seeded, &in, 0);
    }
    if (error == LITHE_OK) {
        lithe_schedule_sign_begin(&seeded.job);
        error = lithe_find_attempt(&seeded.job, sig, &attempt);
    }
    if (error == LITHE_OK) {
        result = repeat(&seeded, &in, sig, attempt);
    }
    return lithe_end(&seeded.job, error == LITHE_OK ? result : error, sig, sig_len);
}
