/* sha2.h: padding and contexts. A context holds the eight words, then the bytes so far. */
#include "sha2.h"

#include <string.h>

#include "pqm4/shared/primitives.h"

/* The fractions of the square roots of the first 16 primes (FIPS 180-4, section 5.3). */
static const uint64_t roots[16] = {
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
    0xCBBB9D5DC1059ED8, 0x629A292A367CD507, 0x9159015A3070DD17, 0x152FECD8F70E5939,
    0x67332667FFC00B31, 0x8EB44A8768581511, 0xDB0C2E0D64F98FA7, 0x47B5481DBEFA4FA4};

/* A context has any alignment, so its words are copied to work on them. */
#define DEFINE_CORE(BITS, compress)                                                                \
    typedef struct {                                                                               \
        uint##BITS##_t words[8];                                                                   \
        uint64_t length;                                                                           \
    } state##BITS;                                                                                 \
    enum { BLOCK##BITS = 2 * (BITS) };                                                             \
    static void absorb##BITS(state##BITS *state, const uint8_t *in, size_t blocks) {               \
        for (; blocks > 0; blocks--, in += BLOCK##BITS, state->length += BLOCK##BITS) {            \
            compress(state->words, in);                                                            \
        }                                                                                          \
    }                                                                                              \
    static void finish##BITS(uint8_t *out, size_t outlen, const uint8_t *context,                  \
                             const uint8_t *in, size_t inlen) {                                    \
        state##BITS state;                                                                         \
        uint8_t last[BLOCK##BITS] = {0};                                                           \
        const size_t rest = inlen % sizeof last;                                                   \
        memcpy(&state, context, sizeof state);                                                     \
        const uint64_t bits = __builtin_bswap64(8 * (state.length + inlen));                       \
        absorb##BITS(&state, in, inlen / sizeof last);                                             \
        memcpy(last, in + inlen - rest, rest);                                                     \
        last[rest] = 0x80;                                                                         \
        if (rest >= sizeof last - 2 * sizeof *state.words) {                                       \
            compress(state.words, last);                                                           \
            memset(last, 0, sizeof last);                                                          \
        }                                                                                          \
        memcpy(last + sizeof last - sizeof bits, &bits, sizeof bits);                              \
        compress(state.words, last);                                                               \
        for (size_t i = 0; i < 8; i++) {                                                           \
            state.words[i] = __builtin_bswap##BITS(state.words[i]);                                \
        }                                                                                          \
        memcpy(out, state.words, outlen);                                                          \
    }

DEFINE_CORE(32, pqm4_sha256_compress)
DEFINE_CORE(64, pqm4_sha512_compress)

/* The initial words are eight roots from FIRST on, shifted right. */
#define DEFINE_HASH(X, BITS, DIGEST_BYTES, FIRST, SHIFT)                                           \
    void X##_inc_init(X##ctx *state) {                                                             \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < 8; i++) {                                   \
            const uint##BITS##_t word = (uint##BITS##_t)(roots[(FIRST) + i] >> (SHIFT));           \
            memcpy(state->ctx + i * sizeof word, &word, sizeof word);                              \
        }                                                                                          \
        memset(state->ctx + sizeof state->ctx - 8, 0, 8);                                          \
    }                                                                                              \
    void X##_inc_blocks(X##ctx *state, const uint8_t *in, size_t blocks) {                         \
        state##BITS copy;                                                                          \
        memcpy(&copy, state->ctx, sizeof copy);                                                    \
        absorb##BITS(&copy, in, blocks);                                                           \
        memcpy(state->ctx, &copy, sizeof copy);                                                    \
    }                                                                                              \
    void X##_inc_finalize(uint8_t *out, X##ctx *state, const uint8_t *in, size_t inlen) {          \
        finish##BITS(out, DIGEST_BYTES, state->ctx, in, inlen);                                    \
    }                                                                                              \
    void X##_inc_ctx_clone(X##ctx *copy, const X##ctx *state) {                                    \
        *copy = *state;                                                                            \
    }                                                                                              \
    void X##_inc_ctx_release(X##ctx *state) {                                                      \
        (void)state;                                                                               \
    }                                                                                              \
    void X(uint8_t *out, const uint8_t *in, size_t inlen) {                                        \
        X##ctx state;                                                                              \
        X##_inc_init(&state);                                                                      \
        X##_inc_finalize(out, &state, in, inlen);                                                  \
    }

DEFINE_HASH(sha224, 32, 28, 8, 0)
DEFINE_HASH(sha256, 32, 32, 0, 32)
DEFINE_HASH(sha384, 64, 48, 8, 0)
DEFINE_HASH(sha512, 64, 64, 0, 0)
