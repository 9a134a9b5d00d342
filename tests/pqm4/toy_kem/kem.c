/* The secret is a hash of the ciphertext and the public key. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"
#include "sha2.h"

static void agree(uint8_t *ss, const uint8_t *ct, const uint8_t *pk) {
    uint8_t text[CRYPTO_CIPHERTEXTBYTES + CRYPTO_PUBLICKEYBYTES];
    memcpy(text, ct, CRYPTO_CIPHERTEXTBYTES);
    memcpy(text + CRYPTO_CIPHERTEXTBYTES, pk, CRYPTO_PUBLICKEYBYTES);
    shake256(ss, CRYPTO_BYTES, text, sizeof text);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    sha256(pk, sk, CRYPTO_SECRETKEYBYTES);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    randombytes(ct, CRYPTO_CIPHERTEXTBYTES);
    agree(ss, ct, pk);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    sha256(pk, sk, CRYPTO_SECRETKEYBYTES);
    agree(ss, ct, pk);
    return 0; /* decapsulated */
}
