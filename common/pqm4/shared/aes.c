/* aes.h and aes-publicinputs.h: the two modes, on either cipher. */
#include "aes.h"

#include <string.h>

#include "aes-publicinputs.h"
#include "arch/base.h"
#include "pqm4/shared/primitives.h"

typedef struct {
    pqm4_aes_cipher *encrypt;
    size_t width; /* the bytes that it takes at once */
    const uint32_t *keys;
    size_t rounds;
} keyed;

LITHE_INLINE void ecb(uint8_t *out, const uint8_t *in, size_t length, keyed cipher) {
    for (; length >= cipher.width; length -= cipher.width) {
        cipher.encrypt(out, in, cipher.keys, cipher.rounds);
        out += cipher.width;
        in += cipher.width;
    }
    if (length > 0 && cipher.width > AES_BLOCKBYTES) {
        uint32_t pair[8];
        for (size_t i = 0; i < 4; i++) {
            pair[i] = pair[4 + i] = lithe_load32(in + 4 * i);
        }
        cipher.encrypt((uint8_t *)pair, (uint8_t *)pair, cipher.keys, cipher.rounds);
        memcpy(out, pair, AES_BLOCKBYTES);
    }
}

LITHE_INLINE void ctr(uint8_t *out, size_t length, const uint8_t *nonce, keyed cipher) {
    const size_t blocks = cipher.width / AES_BLOCKBYTES;
    uint32_t counters[2][4];
    for (size_t i = 0; i < 3 * blocks; i++) {
        counters[i / 3][i % 3] = lithe_load32(nonce + i % 3 * 4);
    }
    for (uint32_t count = 0; length > 0; length -= cipher.width, out += cipher.width) {
        for (size_t n = 0; n < blocks; n++) {
            counters[n][3] = __builtin_bswap32(count++);
        }
        uint8_t *in = (uint8_t *)counters;
        cipher.encrypt(length < cipher.width ? in : out, in, cipher.keys, cipher.rounds);
        if (length < cipher.width) {
            memcpy(out, in, length);
            return;
        }
    }
}

#define DEFINE_AES(A, SUFFIX, ROUNDS, cipher)                                                      \
    void A##_ecb_keyexp##SUFFIX(A##ctx##SUFFIX *state, const unsigned char *key) {                 \
        cipher##_keys_##ROUNDS(state->sk_exp, key);                                                \
    }                                                                                              \
    void A##_ctr_keyexp##SUFFIX(A##ctx##SUFFIX *state, const unsigned char *key) {                 \
        cipher##_keys_##ROUNDS(state->sk_exp, key);                                                \
    }                                                                                              \
    void A##_ecb##SUFFIX(unsigned char *out, const unsigned char *in, size_t blocks,               \
                         const A##ctx##SUFFIX *state) {                                            \
        ecb(out, in, AES_BLOCKBYTES * blocks,                                                      \
            (keyed){cipher, cipher##_bytes, state->sk_exp, ROUNDS});                               \
    }                                                                                              \
    void A##_ctr##SUFFIX(unsigned char *out, size_t outlen, const unsigned char *nonce,            \
                         const A##ctx##SUFFIX *state) {                                            \
        ctr(out, outlen, nonce, (keyed){cipher, cipher##_bytes, state->sk_exp, ROUNDS});           \
    }                                                                                              \
    void A##_ctx_release##SUFFIX(A##ctx##SUFFIX *state) {                                          \
        (void)state;                                                                               \
    }

DEFINE_AES(aes128, , 10, pqm4_aes_sliced)
DEFINE_AES(aes192, , 12, pqm4_aes_sliced)
DEFINE_AES(aes256, , 14, pqm4_aes_sliced)
DEFINE_AES(aes128, _publicinputs, 10, pqm4_aes_tabled)
DEFINE_AES(aes192, _publicinputs, 12, pqm4_aes_tabled)
DEFINE_AES(aes256, _publicinputs, 14, pqm4_aes_tabled)
