/* Key generation (FIPS 204, Algorithm 6). */
#include "api/call.h"

LITHE_PUBLIC int lithe_keygen(const lithe_scheme *scheme, uint8_t *pk, size_t pk_len, uint8_t *sk,
                              size_t sk_len, const uint8_t *seed, size_t seed_len, void *work,
                              size_t work_len) {
    lithe_job job;
    int error = lithe_begin(&job, scheme, work, work_len, LITHE_SIZE_KEYGEN_WORK);
    if (error == LITHE_OK) {
        error = lithe_check_output(&job, pk, pk_len, LITHE_SIZE_PUBLIC_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_check_output(&job, sk, sk_len, LITHE_SIZE_SECRET_KEY);
    }
    if (error == LITHE_OK) {
        error = lithe_check_seed(seed, seed_len);
    }
    if (error == LITHE_OK) {
        lithe_generate(&job, pk, sk, seed);
    } else {
        lithe_wipe(pk, pk_len);
    }
    return lithe_end(&job, error, sk, sk_len);
}
