/* Checks of arguments, and cleaning up. */
#include "api/call.h"

int lithe_begin(lithe_job *job, const lithe_scheme *scheme, void *work, size_t work_len, int item) {
    job->scheme = scheme;
    job->key = NULL;
    job->prepared = NULL;
    job->derive = NULL;
    job->work = work;
    job->work_bytes = 0;
    job->trail = LITHE_NEW_TRAIL;
    if (scheme == NULL || lithe_is_missing(work, work_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    if (work_len < scheme->sizes[item] || (uintptr_t)work % LITHE_WORD_ALIGNMENT != 0) {
        return LITHE_ERR_WORKSPACE;
    }
    job->work_bytes = scheme->sizes[item];
    return LITHE_OK;
}

int lithe_take_key(lithe_job *job, const uint8_t *key, size_t key_len, int item) {
    job->key = key;
    if (lithe_is_missing(key, key_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    return key_len == job->scheme->sizes[item] ? LITHE_OK : LITHE_ERR_KEY;
}

int lithe_check_output(const lithe_job *job, const uint8_t *out, size_t out_len, int item) {
    if (lithe_is_missing(out, out_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    return out_len >= job->scheme->sizes[item] ? LITHE_OK : LITHE_ERR_OUTPUT;
}

int lithe_clear(const lithe_job *job, int error, uint8_t *out, size_t out_len) {
    lithe_zero(job->work, job->work_bytes);
    if (error != LITHE_OK) {
        lithe_wipe(out, out_len);
    }
    return error;
}
