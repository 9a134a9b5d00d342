/* Signing alone, with the key in flash. The signature goes to the host as it is made. */
#include "programs/alone/streaming.h"

PLACED uint8_t placed_secret_key[CRYPTO_SECRETKEYBYTES] = {0};

OWN_FRAME int sign(const uint8_t *mu, const uint8_t *rnd) {
    LITHE_WORKSPACE(work, ADAPTER_SIZE(LITHE_SIGN_TO_WORK_BYTES));
    static const lithe_sink signature = {send_piece, "signature"};
    return lithe_sign_to(&ADAPTER_SCHEME, &signature, mu, LITHE_MU_BYTES, placed_secret_key,
                         sizeof placed_secret_key, rnd, LITHE_RND_BYTES, work, sizeof work);
}

static inline int operate(const struct session_input *input) {
    static uint8_t mu[LITHE_MU_BYTES];
    const int status = hash(mu, input, placed_secret_key, sizeof placed_secret_key);
    return status == LITHE_OK ? sign(mu, input->rnd) : status;
}

static void report(int status) {
    if (status != LITHE_OK) {
        output_fail("signing failed");
    }
}
