/* Signing in steps, with one attempt in each call. The state between calls is the workspace of
 * lithe_sign, followed by a `progress`.
 *
 * A step with a changed seed of y, or a changed A, would give the key away. So each call leaves a
 * checksum of all the state, and the next call tests it before it reads anything else. */
#include "api/signing.h"
#include "core/checksum.h"

typedef struct {
    uint32_t attempt;
    uint8_t key_sum[8]; /* a checksum of the key: one y with two keys could give them away */
    uint8_t seal[8];    /* a checksum of the scheme and of all the state before this */
} progress;

#define WITH_PROGRESS(k, l, pk, sk, sig)                                                           \
    (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + LITHE_BYTES(progress, 1))
LITHE_ASSERT_WORK(SIGN_STEPS_WORK, ==, WITH_PROGRESS);

static progress *progress_of(lithe_job *job) {
    return lithe_struct_after(job, LITHE_SIZE_SIGN_WORK);
}

static uint64_t key_sum(lithe_job *job) {
    return lithe_checksum(LITHE_CHECKSUM_START, job->key, job->scheme->sizes[LITHE_SIZE_SECRET_KEY],
                          &job->trail);
}

static uint64_t state_sum(lithe_job *job) {
    const size_t length = job->scheme->sizes[LITHE_SIZE_SIGN_WORK] + offsetof(progress, seal);
    return lithe_checksum(LITHE_CHECKSUM_START + job->scheme->id, job->work, length, &job->trail);
}

LITHE_NOINLINE static int start(lithe_job *job, const uint8_t *rnd, size_t rnd_len) {
    const int error = lithe_derive_mask_seed(job, NULL, rnd, rnd_len);
    if (error == LITHE_OK) {
        lithe_schedule_sign_begin(job, 0);
        /* The sponge that made the seed of y has no further use. */
        lithe_wipe(&lithe_head_of(job)->hashing.stream, sizeof(lithe_stream));
        lithe_store64(progress_of(job)->key_sum, key_sum(job));
        lithe_store64(progress_of(job)->seal, state_sum(job));
    }
    return error;
}

LITHE_NOINLINE static int step(lithe_job *job, uint8_t *sig) {
    progress *state = progress_of(job);
    if (lithe_checksums_differ(lithe_load64(state->seal), state_sum(job))) {
        return LITHE_ERR_STATE;
    }
    if (lithe_checksums_differ(lithe_load64(state->key_sum), key_sum(job))) {
        return LITHE_ERR_KEY;
    }
    if (lithe_attempt(job, sig, lithe_hints_at(job->scheme), (size_t)state->attempt)) {
        return LITHE_OK;
    }
    if (++state->attempt >= LITHE_MAX_ATTEMPTS) {
        return LITHE_ERR_ATTEMPTS;
    }
    lithe_store64(state->seal, state_sum(job));
    return LITHE_ERR_AGAIN;
}

/* After an error the state may belong to another scheme, and so have any size. All of the workspace
 * is then wiped, even one that was refused as NULL or misaligned, which lithe_end could not take.
 */
LITHE_INLINE void keep_or_wipe(lithe_job *job, int keep, size_t work_len) {
    lithe_wipe(job->work, keep ? 0 : work_len);
    job->work_bytes = 0;
}

LITHE_PUBLIC int lithe_sign_start(const lithe_scheme *scheme, const uint8_t *mu, size_t mu_len,
                                  const uint8_t *sk, size_t sk_len, const uint8_t *rnd,
                                  size_t rnd_len, void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_STEPS_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    if (error == LITHE_OK) {
        /* The checksum must read no byte that was never written. */
        lithe_wipe(work, job.work_bytes);
        error = lithe_take_mu(&job, mu, mu_len);
    }
    if (error == LITHE_OK) {
        error = start(&job, rnd, rnd_len);
    }
    keep_or_wipe(&job, error == LITHE_OK, work_len);
    return lithe_end(&job, error, NULL, 0);
}

LITHE_PUBLIC int lithe_sign_step(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                 const uint8_t *sk, size_t sk_len, void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_SIGN_STEPS_WORK);
    if (error == LITHE_OK) {
        error = lithe_take_key(&job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_check_output(&job, sig, sig_len, LITHE_SIZE_SIGNATURE);
    }
    if (error == LITHE_OK) {
        error = step(&job, sig);
    }
    if (error != LITHE_OK) {
        keep_or_wipe(&job, error == LITHE_ERR_AGAIN, work_len);
    }
    return lithe_end(&job, error, sig, sig_len);
}

LITHE_PUBLIC int lithe_sign_abort(void *work, size_t work_len) {
    lithe_wipe(work, work_len);
    return lithe_is_missing(work, work_len) ? LITHE_ERR_ARGUMENT : LITHE_OK;
}
