/* Rounds that agree on a secret between canaries and then try another ciphertext, and as many
 * under a wrong key. */
#include <stdbool.h>

#include "api.h"
#include "programs/guarded.h"
#include "randombytes.h"

static GUARDED(CRYPTO_PUBLICKEYBYTES) pk;
static GUARDED(CRYPTO_SECRETKEYBYTES) sk;
static GUARDED(CRYPTO_CIPHERTEXTBYTES) ct;
static GUARDED(CRYPTO_BYTES) sent, received;

static void make_key(void) {
    output_require(crypto_kem_keypair(pk.data, sk.data) == 0, "key generation failed");
    hal_send_str("DONE key pair generation!");
}

static void encapsulate(void) {
    output_require(crypto_kem_enc(ct.data, sent.data, pk.data) == 0, "encapsulation failed");
    hal_send_str("DONE encapsulation!");
}

/* A KEM may refuse by its return value, or by giving another secret. */
static bool agrees(void) {
    randombytes(received.data, sizeof received.data);
    const int status = crypto_kem_dec(received.data, ct.data, sk.data);
    hal_send_str("DONE decapsulation!");
    return status == 0 && memcmp(sent.data, received.data, sizeof sent.data) == 0;
}

static const char *right_key_round(uint32_t round) {
    (void)round;
    make_key();
    encapsulate();
    output_require(agrees(), "decapsulation failed, or the two secrets differ");
    randombytes(ct.data, sizeof ct.data);
    output_require(!agrees(), "a random ciphertext gave the same secret");
    return "OK KEYS\n";
}

static const char *wrong_key_round(void) {
    encapsulate();
    make_key();
    output_require(!agrees(), "another key gave the same secret");
    return "OK invalid sk_a\n";
}

int main(void) {
    static uint8_t *const guards[] = {GUARDS_OF(pk),   GUARDS_OF(sk),       GUARDS_OF(ct),
                                      GUARDS_OF(sent), GUARDS_OF(received), NULL};
    run_rounds(guards);
}
