/* Key generation that holds neither key whole. */
#ifndef LITHE_API_KEYGEN_TO_H
#define LITHE_API_KEYGEN_TO_H

#include "api/call.h"

/* lithe_begin for its workspace. */
LITHE_INLINE int lithe_begin_keygen_to(lithe_job *job, const lithe_scheme *scheme, void *work,
                                       size_t work_len) {
    const int error = lithe_begin(job, scheme, work, work_len, LITHE_SIZE_KEYGEN_WORK);
    return error == LITHE_OK
               ? lithe_extend(job, work_len, lithe_size(scheme, LITHE_SIZE_KEYGEN_TO_WORK))
               : error;
}

/* Checks the seed, and writes its keys. It leaves tr in the place of mu. */
int lithe_generate_to(lithe_job *job, const lithe_sink *pk, const lithe_sink *sk,
                      const uint8_t *seed, size_t seed_len);

#endif
