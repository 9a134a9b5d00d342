/* Signing alone, of the host's message, with the key in flash and the signature in RAM. */
#include "programs/alone/alone.h"

PLACED uint8_t placed_secret_key[CRYPTO_SECRETKEYBYTES] = {0};

static uint8_t signature[CRYPTO_BYTES];
static size_t length;

static inline int operate(const struct session_input *input) {
    random_supply(input->rnd, sizeof input->rnd);
    return crypto_sign_signature(signature, &length, input->message, sizeof input->message,
                                 placed_secret_key);
}

static void report(int status) {
    if (status != 0) {
        output_fail("signing failed");
    }
    send_bytes("signature", 0, signature, length);
}
