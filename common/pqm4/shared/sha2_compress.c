/* The compression functions of SHA-2 (FIPS 180-4, sections 6.2.2 and 6.4.2). */
#include <string.h>

#include "pqm4/shared/primitives.h"

const uint64_t pqm4_sha2_roots[80] = {
    0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC,
    0x3956C25BF348B538, 0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118,
    0xD807AA98A3030242, 0x12835B0145706FBE, 0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2,
    0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235, 0xC19BF174CF692694,
    0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
    0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5,
    0x983E5152EE66DFAB, 0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4,
    0xC6E00BF33DA88FC2, 0xD5A79147930AA725, 0x06CA6351E003826F, 0x142929670A0E6E70,
    0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED, 0x53380D139D95B3DF,
    0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
    0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30,
    0xD192E819D6EF5218, 0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8,
    0x19A4C116B8D2D0C8, 0x1E376C085141AB53, 0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8,
    0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373, 0x682E6FF3D6B2B8A3,
    0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
    0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B,
    0xCA273ECEEA26619C, 0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178,
    0x06F067AA72176FBA, 0x0A637DC5A2C898A6, 0x113F9804BEF90DAE, 0x1B710B35131C471B,
    0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC, 0x431D67C49C100D4C,
    0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817};

#define ROTATE(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define SUM(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ ROTATE(x, c))
#define SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ (x) >> (c))

/* The functions of sections 4.1.2 and 4.1.3, by the bits of a word. */
#define SUM0_32(x) SUM(x, 2, 13, 22)
#define SUM1_32(x) SUM(x, 6, 11, 25)
#define SIGMA0_32(x) SIGMA(x, 7, 18, 3)
#define SIGMA1_32(x) SIGMA(x, 17, 19, 10)
#define SUM0_64(x) SUM(x, 28, 34, 39)
#define SUM1_64(x) SUM(x, 14, 18, 41)
#define SIGMA0_64(x) SIGMA(x, 1, 8, 7)
#define SIGMA1_64(x) SIGMA(x, 19, 61, 6)

/* Working variable n (a is 0) in round i. Once the loop is unrolled, none is ever moved. */
#define V(n) v[(16 + (n) - i) % 8]
#define W(back) w[(16 + i - (back)) % 16]

#define DEFINE_COMPRESS(name, BITS, ROUNDS)                                                        \
    void name(uint##BITS##_t state[8], const uint8_t *block) {                                     \
        uint##BITS##_t w[16];                                                                      \
        uint##BITS##_t v[8] = {state[0], state[1], state[2], state[3],                             \
                               state[4], state[5], state[6], state[7]};                            \
        for (size_t i = 0; i < 16; i++) {                                                          \
            memcpy(&w[i], block + i * sizeof *w, sizeof *w);                                       \
            w[i] = __builtin_bswap##BITS(w[i]);                                                    \
        }                                                                                          \
        for (const uint64_t *root = pqm4_sha2_roots; root < pqm4_sha2_roots + (ROUNDS);            \
             root += 16) {                                                                         \
            if (root != pqm4_sha2_roots) {                                                         \
                _Pragma("GCC unroll 16") for (size_t i = 0; i < 16; i++) {                         \
                    w[i] += SIGMA1_##BITS(W(2)) + W(7) + SIGMA0_##BITS(W(15));                     \
                }                                                                                  \
            }                                                                                      \
            _Pragma("GCC unroll 16") for (size_t i = 0; i < 16; i++) {                             \
                V(7) += (uint##BITS##_t)(root[i] >> (64 - (BITS))) + w[i];                         \
                V(7) += SUM1_##BITS(V(4)) + (V(6) ^ (V(4) & (V(5) ^ V(6))));                       \
                V(3) += V(7);                                                                      \
                V(7) += SUM0_##BITS(V(0)) + (V(1) ^ ((V(0) ^ V(1)) & (V(1) ^ V(2))));              \
            }                                                                                      \
        }                                                                                          \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < 8; i++) {                                   \
            state[i] += v[i];                                                                      \
        }                                                                                          \
    }

DEFINE_COMPRESS(pqm4_sha256_compress, 32, 64)
#ifndef PQM4_ARMV7EM
DEFINE_COMPRESS(pqm4_sha512_compress, 64, 80)
#endif
