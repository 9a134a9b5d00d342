/* Keys, ciphertexts and both sides' secrets, from fixed randomness. */
#include <string.h>

#include "api.h"
#include "programs/vectors.h"

#define VECTORS 2
#define ALIGNED __attribute__((aligned(4)))

static uint8_t pk[CRYPTO_PUBLICKEYBYTES] ALIGNED, sk[CRYPTO_SECRETKEYBYTES] ALIGNED;
static uint8_t ct[CRYPTO_CIPHERTEXTBYTES] ALIGNED;
static uint8_t sent[CRYPTO_BYTES] ALIGNED, received[CRYPTO_BYTES] ALIGNED;

int main(void) {
    open_vectors();
    for (int i = 0; i < VECTORS; i++) {
        output_require(crypto_kem_keypair(pk, sk) == 0, "key generation failed");
        send_line(pk, sizeof pk);
        send_line(sk, sizeof sk);

        output_require(crypto_kem_enc(ct, sent, pk) == 0, "encapsulation failed");
        send_line(ct, sizeof ct);
        send_line(sent, sizeof sent);

        output_require(crypto_kem_dec(received, ct, sk) == 0, "decapsulation failed");
        send_line(received, sizeof received);
        output_require(memcmp(sent, received, sizeof sent) == 0, "the two secrets differ");
    }
    close_vectors();
}
