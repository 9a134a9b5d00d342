/* Keys and signed messages from fixed randomness. */
#include <string.h>

#include "api.h"
#include "programs/vectors.h"
#include "randombytes.h"

#define LONGEST_MESSAGE 1024

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];
static uint8_t message[LONGEST_MESSAGE], signed_message[CRYPTO_BYTES + LONGEST_MESSAGE];

static void send_vector(size_t length) {
    size_t signed_length = 0;
    size_t opened_length = 0;

    randombytes(message, length);
    if (crypto_sign_keypair(public_key, secret_key) != 0) {
        output_fail("key generation failed");
    }
    send_line(public_key, sizeof public_key);
    send_line(secret_key, sizeof secret_key);

    if (crypto_sign(signed_message, &signed_length, message, length, secret_key) != 0) {
        output_fail("signing failed");
    }
    send_line(signed_message, signed_length);

    int status =
        crypto_sign_open(signed_message, &opened_length, signed_message, signed_length, public_key);
    if (status != 0 || opened_length != length || memcmp(signed_message, message, length) != 0) {
        output_fail("a good signature was refused");
    }
}

int main(void) {
    open_vectors();
    send_vector(0);
    for (size_t length = 1; length <= LONGEST_MESSAGE; length *= 2) {
        send_vector(length);
    }
    close_vectors();
}
