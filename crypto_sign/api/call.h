/* The steps that the public functions share. Each returns LITHE_OK or an error. */
#ifndef LITHE_API_CALL_H
#define LITHE_API_CALL_H

#include "core/wipe.h"
#include "schedule/schedule.h"

/* Public functions are never inlined, even under LTO, so that `lithe depth` can find them. */
#define LITHE_PUBLIC LITHE_NOINLINE

LITHE_INLINE int lithe_is_missing(const void *pointer, size_t length) {
    return pointer == NULL && length != 0;
}

LITHE_INLINE int lithe_check_seed(const uint8_t *seed, size_t seed_len) {
    return seed != NULL && seed_len == LITHE_SEED_BYTES ? LITHE_OK : LITHE_ERR_ARGUMENT;
}

LITHE_INLINE int lithe_check_mu(const uint8_t *mu, size_t mu_len) {
    return mu != NULL && mu_len == LITHE_MU_BYTES ? LITHE_OK : LITHE_ERR_ARGUMENT;
}

LITHE_INLINE int lithe_check_context(const lithe_scheme *scheme, const uint8_t *ctx,
                                     size_t ctx_len) {
    if (lithe_is_missing(ctx, ctx_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    return ctx_len <= scheme->max_context_bytes ? LITHE_OK : LITHE_ERR_CONTEXT;
}

/* The first step of every call: starts the job, and checks the scheme and the workspace. `item` is
 * the LITHE_SIZE_ of that workspace. */
int lithe_begin(lithe_job *job, const lithe_scheme *scheme, void *work, size_t work_len, int item);

/* After lithe_begin, for a call that needs `bytes` of workspace, which is at least as much. */
LITHE_INLINE int lithe_extend(lithe_job *job, size_t work_len, size_t bytes) {
    if (work_len < bytes) {
        return LITHE_ERR_WORKSPACE;
    }
    job->work_bytes = bytes;
    return LITHE_OK;
}

/* Checks the length of a key, and makes it the job's. `item` is LITHE_SIZE_PUBLIC_KEY or
 * LITHE_SIZE_SECRET_KEY. */
int lithe_take_key(lithe_job *job, const uint8_t *key, size_t key_len, int item);

int lithe_check_output(const lithe_job *job, const uint8_t *out, size_t out_len, int item);

/* Wipes the workspace, zeroes `out` after an error, and returns that error. */
int lithe_clear(const lithe_job *job, int error, uint8_t *out, size_t out_len);

/* The last step of a call that saw secrets: lithe_clear, and then the wipe of the stack. */
LITHE_INLINE int lithe_end(const lithe_job *job, int error, uint8_t *out, size_t out_len) {
    return lithe_burn_stack(&job->trail, lithe_clear(job, error, out, out_len));
}

/* Computes mu into the workspace (Algorithms 2 and 3, pure ML-DSA). `tr` may lie in the place of
 * mu. */
int lithe_hash_message(lithe_job *job, const uint8_t *tr, const uint8_t *msg, size_t msg_len,
                       const uint8_t *ctx, size_t ctx_len);

/* Copies a mu that the caller has computed into the workspace. */
int lithe_take_mu(const lithe_job *job, const uint8_t *mu, size_t mu_len);

#endif
