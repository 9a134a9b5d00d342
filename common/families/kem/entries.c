/* A KEM folder's API as functions with fixed names, as ../sign/entries.c has a signature's. */
#include "api.h"

const uint32_t entry_sizes[] = {CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES, CRYPTO_BYTES,
                                CRYPTO_CIPHERTEXTBYTES};

int entry_keypair(uint8_t *pk, uint8_t *sk) {
    return crypto_kem_keypair(pk, sk);
}

int entry_encaps(uint8_t *ct, uint8_t *secret, const uint8_t *pk) {
    return crypto_kem_enc(ct, secret, pk);
}

int entry_decaps(uint8_t *secret, const uint8_t *ct, const uint8_t *sk) {
    return crypto_kem_dec(secret, ct, sk);
}
