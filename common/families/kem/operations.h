/* The operations of a KEM, as programs/measured.h describes them. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include <string.h>

#include "programs/measured.h"

#define EACH_OPERATION(X) X(keypair) X(encaps) X(decaps)
#define ALL_WAS_WELL "OK KEYS\n"

BUFFER(ciphertext, CRYPTO_CIPHERTEXTBYTES);
BUFFER(secret_sent, CRYPTO_BYTES);
BUFFER(secret_received, CRYPTO_BYTES);

MEASURED int keypair(void) {
    return crypto_kem_keypair(public_key, secret_key);
}

static void prepare_encaps(const struct session_input *input) {
    random_supply(input->rnd, sizeof input->rnd);
}

MEASURED int encaps(void) {
    return crypto_kem_enc(ciphertext, secret_sent, public_key);
}

static void check_encaps(int status, const struct session_input *input) {
    (void)input;
    output_require(status == 0, "encapsulation failed");
    session_send_result("ciphertext", ciphertext, sizeof ciphertext);
}

/* Whatever was there before must not pass for the secret. */
static void prepare_decaps(const struct session_input *input) {
    (void)input;
    for (size_t i = 0; i < sizeof secret_sent; i++) {
        secret_received[i] = (uint8_t)~secret_sent[i];
    }
}

MEASURED int decaps(void) {
    return crypto_kem_dec(secret_received, ciphertext, secret_key);
}

static void check_decaps(int status, const struct session_input *input) {
    (void)input;
    output_require(status == 0, "decapsulation failed");
    output_require(memcmp(secret_sent, secret_received, sizeof secret_sent) == 0,
                   "the two secrets differ");
}

#endif
