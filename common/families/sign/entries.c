/* A folder's API as functions with fixed names: for the simulator to call, and for the linker to
 * measure what they reach. With FOLDER_HAS_CONTEXTS, it compiles only if api.h has those too. */
#include "api.h"

const uint32_t entry_sizes[] = {CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES, CRYPTO_BYTES};

int entry_keypair(uint8_t *pk, uint8_t *sk) {
    return crypto_sign_keypair(pk, sk);
}

int entry_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return crypto_sign(sm, smlen, m, mlen, sk);
}

int entry_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return crypto_sign_open(m, mlen, sm, smlen, pk);
}

#ifdef FOLDER_HAS_CONTEXTS
#pragma GCC diagnostic error "-Wimplicit-function-declaration"

int entry_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk) {
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, ctx, ctxlen, sk);
}

int entry_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                 const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, ctx, ctxlen, pk);
}
#endif
