/* pqm4's API over lithe.h, for the scheme that api.h names.
 *
 * The workspace is on the stack, so that stack figures count all working memory. The helpers are
 * inlined into each entry point, so that the adapter adds one frame and never two. */
#include <string.h>

#include "api.h"
#include "lithe.h"
#include "randombytes.h"

#ifndef ADAPTER_RND_BYTES
#define ADAPTER_RND_BYTES LITHE_RND_BYTES
#endif

#ifndef ADAPTER_SIGN
#define ADAPTER_SIGN lithe_sign
#endif

/* An elastic implementation signs faster in a larger workspace. */
#ifndef ADAPTER_SIGN_WORK_BYTES
#define ADAPTER_SIGN_WORK_BYTES ADAPTER_SIZE(LITHE_SIGN_WORK_BYTES)
#endif

#define HELPER static inline __attribute__((always_inline))
#define ENTRY __attribute__((noinline))

__extension__ _Static_assert(CRYPTO_PUBLICKEYBYTES == ADAPTER_SIZE(LITHE_PUBLIC_KEY_BYTES) &&
                                 CRYPTO_SECRETKEYBYTES == ADAPTER_SIZE(LITHE_SECRET_KEY_BYTES) &&
                                 CRYPTO_BYTES == ADAPTER_SIZE(LITHE_SIGNATURE_BYTES),
                             "api.h and lithe.h disagree");

/* Not memset: its arguments would cost a saved register, and 8 bytes of stack at level 87. */
HELPER void wipe(void *secret, size_t length) {
    for (volatile uint8_t *byte = secret; length > 0; length--) {
        *byte++ = 0;
    }
}

/* Without randomness, a NULL seed or rnd makes the library refuse and zero its outputs. */
HELPER const uint8_t *draw(uint8_t *out, size_t length) {
    return length > 0 && randombytes(out, length) == 0 ? out : NULL;
}

HELPER int sign(uint8_t *sig, size_t *length, size_t attached, const uint8_t *m, size_t mlen,
                const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    LITHE_WORKSPACE(work, ADAPTER_SIGN_WORK_BYTES);
    uint8_t rnd[ADAPTER_RND_BYTES > 0 ? ADAPTER_RND_BYTES : 1];

    *length = CRYPTO_BYTES + attached;
    int status = ADAPTER_SIGN(&ADAPTER_SCHEME, sig, CRYPTO_BYTES, m, mlen, ctx, ctxlen, sk,
                              CRYPTO_SECRETKEYBYTES, draw(rnd, ADAPTER_RND_BYTES),
                              ADAPTER_RND_BYTES, work, sizeof work);
    wipe(rnd, sizeof rnd);
    if (status != LITHE_OK) {
        *length = 0;
        return -1;
    }
    return 0;
}

HELPER int sign_attached(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    return sign(sm, smlen, mlen, memmove(sm + CRYPTO_BYTES, m, mlen), mlen, ctx, ctxlen, sk);
}

HELPER int verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                  const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    LITHE_WORKSPACE(work, ADAPTER_SIZE(LITHE_VERIFY_WORK_BYTES));

    int status = lithe_verify(&ADAPTER_SCHEME, sig, siglen, m, mlen, ctx, ctxlen, pk,
                              CRYPTO_PUBLICKEYBYTES, work, sizeof work);
    return status == LITHE_OK ? 0 : -1;
}

HELPER int open_attached(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    if (smlen >= CRYPTO_BYTES) {
        *mlen = smlen - CRYPTO_BYTES;
        if (verify(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, *mlen, ctx, ctxlen, pk) == 0) {
            memmove(m, sm + CRYPTO_BYTES, *mlen);
            return 0;
        }
    }
    *mlen = 0;
    return -1;
}

ENTRY int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    LITHE_WORKSPACE(work, ADAPTER_SIZE(LITHE_KEYGEN_WORK_BYTES));
    uint8_t seed[LITHE_SEED_BYTES];

    int status = lithe_keygen(&ADAPTER_SCHEME, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES,
                              draw(seed, sizeof seed), sizeof seed, work, sizeof work);
    wipe(seed, sizeof seed);
    return status == LITHE_OK ? 0 : -1;
}

ENTRY int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                    const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    return sign(sig, siglen, 0, m, mlen, ctx, ctxlen, sk);
}

ENTRY int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    return verify(sig, siglen, m, mlen, ctx, ctxlen, pk);
}

ENTRY int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                          const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    return sign_attached(sm, smlen, m, mlen, ctx, ctxlen, sk);
}

ENTRY int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                               const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    return open_attached(m, mlen, sm, smlen, ctx, ctxlen, pk);
}

ENTRY int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *sk) {
    return sign(sig, siglen, 0, m, mlen, NULL, 0, sk);
}

ENTRY int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                             const uint8_t *pk) {
    return verify(sig, siglen, m, mlen, NULL, 0, pk);
}

ENTRY int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                      const uint8_t *sk) {
    return sign_attached(sm, smlen, m, mlen, NULL, 0, sk);
}

ENTRY int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                           const uint8_t *pk) {
    return open_attached(m, mlen, sm, smlen, NULL, 0, pk);
}
