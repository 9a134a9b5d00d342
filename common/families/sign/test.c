/* pqm4's test: rounds that sign and open between canaries, then as many under a wrong key.
 * Each round of the first half also tampers with the signed message in another way. */
#include "api.h"
#include "programs/guarded.h"
#include "randombytes.h"

#define MESSAGE_BYTES 32
#define OPENED "\ncrypto_sign_open DONE.\n"
#define SIGNED_BYTES (CRYPTO_BYTES + MESSAGE_BYTES)

static GUARDED(CRYPTO_PUBLICKEYBYTES) pk;
static GUARDED(CRYPTO_SECRETKEYBYTES) sk;
static GUARDED(SIGNED_BYTES) sm;
static uint8_t message[MESSAGE_BYTES] __attribute__((aligned(8)));

static size_t signed_length;

static void make_key(void) {
    output_require(crypto_sign_keypair(pk.data, sk.data) == 0, "key generation failed");
    hal_send_str("crypto_sign_keypair DONE.\n");
}

static void sign_random_message(void) {
    randombytes(message, MESSAGE_BYTES);
#ifdef ADAPTER_ATTACHED_ONLY
    const uint8_t *in = message; /* as in operations.h */
#else
    const uint8_t *in = memcpy(sm.data, message, MESSAGE_BYTES);
#endif
    output_require(crypto_sign(sm.data, &signed_length, in, MESSAGE_BYTES, sk.data) == 0,
                   "signing failed");
    output_require(signed_length <= SIGNED_BYTES, "the signed message has the wrong length");
    hal_send_str("crypto_sign DONE.\n");
}

static int open_in_place(void) {
    size_t length = 0;
    int status = crypto_sign_open(sm.data, &length, sm.data, signed_length, pk.data);
    signed_length = length;
    return status;
}

#ifdef ADAPTER_ATTACHED_ONLY

/* Nothing is known of the signature's format, but the message is somewhere beside it. */
static void sign_and_tamper(uint32_t round) {
    sign_random_message();
    for (size_t at = 0; round == 0 && at + MESSAGE_BYTES <= signed_length; at++) {
        if (memcmp(sm.data + at, message, MESSAGE_BYTES) == 0) {
            sm.data[at + MESSAGE_BYTES - 1] ^= 0x80;
            output_require(open_in_place() != 0, "a changed message was accepted");
            sign_random_message();
            break;
        }
    }
}

#else

/* Each row flips bits of one byte, or changes the length of the signed message or the context. */
static const struct tampering {
    const char *accepted;
    uint8_t *byte;
    uint8_t flip;
    size_t length, context_length;
} tamperings[ROUNDS] = {
    {"a changed challenge was accepted", sm.data, 0x01, SIGNED_BYTES, 0},
    {"a changed z was accepted", sm.data + 64, 0x01, SIGNED_BYTES, 0},
    {"a changed message was accepted", sm.data + CRYPTO_BYTES, 0x01, SIGNED_BYTES, 0},
    {"a changed hint count was accepted", sm.data + CRYPTO_BYTES - 1, 0x80, SIGNED_BYTES, 0},
    {"another context was accepted", sm.data, 0, SIGNED_BYTES, 1},
    {"a changed challenge was accepted", sm.data + 31, 0x80, SIGNED_BYTES, 0},
    {"a changed z was accepted", sm.data + CRYPTO_BYTES / 2, 0x10, SIGNED_BYTES, 0},
    {"a changed z was accepted", sm.data + CRYPTO_BYTES - 100, 0x80, SIGNED_BYTES, 0},
    {"a changed hint was accepted", sm.data + CRYPTO_BYTES - 55, 0x01, SIGNED_BYTES, 0},
    {"a changed hint was accepted", sm.data + CRYPTO_BYTES - 9, 0x01, SIGNED_BYTES, 0},
    {"a changed message was accepted", sm.data + SIGNED_BYTES - 1, 0x80, SIGNED_BYTES, 0},
    {"a shortened message was accepted", sm.data, 0, SIGNED_BYTES - 1, 0},
    {"a shortened signature was accepted", sm.data, 0, CRYPTO_BYTES - 1, 0},
    {"a changed rho was accepted", pk.data, 0x01, SIGNED_BYTES, 0},
    {"a changed t1 was accepted", pk.data + CRYPTO_PUBLICKEYBYTES - 1, 0x01, SIGNED_BYTES, 0},
};

static void try_tampering(const struct tampering *how) {
    size_t signature_length = how->length < CRYPTO_BYTES ? how->length : CRYPTO_BYTES;
    *how->byte ^= how->flip;
    output_require(crypto_sign_verify_ctx(sm.data, signature_length, sm.data + CRYPTO_BYTES,
                                          how->length - signature_length, canary,
                                          how->context_length, pk.data) != 0,
                   how->accepted);
    *how->byte ^= how->flip;
}

static void try_detached_with_context(void) {
    size_t length = 0;
    int status = crypto_sign_signature_ctx(sm.data, &length, message, MESSAGE_BYTES, canary,
                                           sizeof canary, sk.data);
#ifdef ADAPTER_REFUSES_CONTEXT
    output_require(status != 0 && length == 0, "a context was accepted");
#else
    output_require(status == 0, "signing with a context failed");
    output_require(crypto_sign_verify_ctx(sm.data, length, message, MESSAGE_BYTES, canary,
                                          sizeof canary, pk.data) == 0,
                   "a good signature with a context was refused");
#endif
}

static void sign_and_tamper(uint32_t round) {
    if (round == 0) {
        try_detached_with_context();
    }
    sign_random_message();
    output_require(signed_length == SIGNED_BYTES, "the signed message has the wrong length");
    try_tampering(&tamperings[round % ROUNDS]);
}

#endif

static const char *right_key_round(uint32_t round) {
    make_key();
    sign_and_tamper(round);
    output_require(open_in_place() == 0, "a good signature was refused");
    output_require(signed_length == MESSAGE_BYTES && memcmp(sm.data, message, MESSAGE_BYTES) == 0,
                   "opening gave another message");
    return "OK Signature did verify correctly!\n" OPENED;
}

/* The new key replaces the one that signed, so even a large public key is held only once. */
static const char *wrong_key_round(void) {
    sign_random_message();
    make_key();
    output_require(open_in_place() != 0, "a signature was accepted under another key");
    return "OK Signature did not verify under a wrong public key!\n" OPENED;
}

int main(void) {
    static uint8_t *const guards[] = {GUARDS_OF(pk), GUARDS_OF(sk), GUARDS_OF(sm), NULL};
    run_rounds(guards);
}
