/* Key generation alone. Both keys are in RAM, and then go to the host. */
#include "programs/alone/alone.h"

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];

static inline int operate(const struct session_input *input) {
    random_supply(input->seed, sizeof input->seed);
    return crypto_sign_keypair(public_key, secret_key);
}

static void report(int status) {
    if (status != 0) {
        output_fail("key generation failed");
    }
    send_bytes("pk", 0, public_key, sizeof public_key);
    send_bytes("sk", 0, secret_key, sizeof secret_key);
}
