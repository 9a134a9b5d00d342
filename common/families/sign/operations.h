/* The operations of a signature scheme, as programs/measured.h describes them. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include <string.h>

#include "programs/measured.h"

#define EACH_OPERATION(X) X(keypair) X(sign) X(verify)
#define ALL_WAS_WELL "Signature valid!\n"

BUFFER(signed_message, CRYPTO_BYTES + SESSION_MESSAGE_BYTES);
static size_t signed_length, opened_length;

/* Not every folder can sign in place: PQClean's SPHINCS+ overwrites the message first. */
#ifdef ADAPTER_ATTACHED_ONLY
BUFFER(message_apart, SESSION_MESSAGE_BYTES);
#define TO_SIGN message_apart
#else
#define TO_SIGN signed_message
#endif

MEASURED int keypair(void) {
    return crypto_sign_keypair(public_key, secret_key);
}

static void prepare_sign(const struct session_input *input) {
#if defined(ADAPTER_RND_BYTES) && ADAPTER_RND_BYTES > 32
    /* Randomised round 3.1 takes the end of the message as well. */
    random_supply((const uint8_t *)(input + 1) - ADAPTER_RND_BYTES, ADAPTER_RND_BYTES);
#else
    random_supply(input->rnd, sizeof input->rnd);
#endif
    memcpy(TO_SIGN, input->message, sizeof input->message);
}

MEASURED int sign(void) {
    return crypto_sign(signed_message, &signed_length, TO_SIGN, SESSION_MESSAGE_BYTES, secret_key);
}

static void check_sign(int status, const struct session_input *input) {
    (void)input;
    output_require(status == 0 && signed_length <= sizeof signed_message, "signing failed");
    session_send_result("signature", signed_message, signed_length);
}

static void prepare_verify(const struct session_input *input) {
    (void)input;
}

MEASURED int verify(void) {
    return crypto_sign_open(signed_message, &opened_length, signed_message, signed_length,
                            public_key);
}

static void check_verify(int status, const struct session_input *input) {
    output_require(status == 0 && opened_length == sizeof input->message &&
                       memcmp(signed_message, input->message, sizeof input->message) == 0,
                   "a good signature was refused");
}

#endif
