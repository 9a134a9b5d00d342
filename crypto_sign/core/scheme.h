/* Parameter sets, and where each part lies in keys and signatures (FIPS 204, section 7.2). */
#ifndef LITHE_CORE_SCHEME_H
#define LITHE_CORE_SCHEME_H

#include "arch/ring.h"
#include "arch/rounding.h"
#include "core/stream.h"
#include "lithe.h"

/* Every workspace opens with these. */
typedef struct {
    uint8_t mu[LITHE_MU_BYTES];              /* for signing and verifying */
    uint8_t secret[LITHE_SECRET_SEED_BYTES]; /* the seed of s1 and s2, or of y */
} lithe_seeds;

struct lithe_scheme {
    uint8_t id; /* in prepared keys */
    uint8_t k, l, tau, beta, omega;
    uint8_t w1_bits;
    uint8_t steps;            /* the number of high parts */
    uint8_t commitment_bytes; /* of c-tilde */
    uint8_t tr_bytes, rnd_bytes, max_context_bytes;
    uint8_t domain_bytes;   /* of (k, l) after the seed, and of (mode, length) before the context */
    uint8_t hint_bytes;     /* omega + k */
    uint32_t secret_format; /* of s1 and s2; its offset is eta */
    uint32_t mask_format;   /* of y and z; its offset is gamma1 */
    lithe_stream_starter *stream_start;
    lithe_stream_reader *stream_read;
    lithe_stream_sampler *stream_sample;
    size_t sizes[LITHE_SIZE_SELF_TEST_WORK + 1]; /* lithe_size computes the others */
};

#define LITHE_MIN_L 4
#define LITHE_MAX_L 7
#define LITHE_MAX_TAU 60
#define LITHE_MAX_COMMITMENT_BYTES 64
#define LITHE_MAX_TR_BYTES 64
#define LITHE_MAX_Z_BYTES 640 /* of one packed polynomial */
#define LITHE_MAX_HINT_BYTES 84
#define LITHE_K_BYTES 32
#define LITHE_T0_FORMAT LITHE_FORMAT(LITHE_D, 1 << (LITHE_D - 1))
#define LITHE_T1_FORMAT LITHE_FORMAT(10, 0)

/* The bytes that `count` coefficients take. */
LITHE_INLINE size_t lithe_packed_bytes(uint32_t format, size_t count) {
    return count / 8 * (size_t)LITHE_FORMAT_BITS(format);
}

/* Offsets in a public key: rho, t1. */

LITHE_INLINE size_t lithe_t1_at(size_t i) {
    return LITHE_PUBLIC_SEED_BYTES + i * lithe_packed_bytes(LITHE_T1_FORMAT, LITHE_N);
}

/* Offsets in a secret key: rho, K, tr, s1, s2, t0. */

#define LITHE_K_AT LITHE_PUBLIC_SEED_BYTES
#define LITHE_TR_AT (LITHE_K_AT + LITHE_K_BYTES)

/* The bytes of one polynomial of s1 or s2. */
LITHE_INLINE size_t lithe_s_bytes(const lithe_scheme *scheme) {
    return lithe_packed_bytes(scheme->secret_format, LITHE_N);
}

/* s2 follows s1, so j may run to l + k, through both. */
LITHE_INLINE size_t lithe_s1_at(const lithe_scheme *scheme, size_t j) {
    return LITHE_TR_AT + (size_t)scheme->tr_bytes + j * lithe_s_bytes(scheme);
}

LITHE_INLINE size_t lithe_s2_at(const lithe_scheme *scheme, size_t i) {
    return lithe_s1_at(scheme, scheme->l + i);
}

LITHE_INLINE size_t lithe_t0_at(const lithe_scheme *scheme, size_t i) {
    return lithe_s2_at(scheme, scheme->k) + i * lithe_packed_bytes(LITHE_T0_FORMAT, LITHE_N);
}

/* Offsets in a signature: c-tilde, z, the hints. */

/* The bytes of one polynomial of y or z. */
LITHE_INLINE size_t lithe_z_bytes(const lithe_scheme *scheme) {
    return lithe_packed_bytes(scheme->mask_format, LITHE_N);
}

LITHE_INLINE size_t lithe_z_at(const lithe_scheme *scheme, size_t j) {
    return scheme->commitment_bytes + j * lithe_z_bytes(scheme);
}

LITHE_INLINE size_t lithe_hints_at(const lithe_scheme *scheme) {
    return scheme->sizes[LITHE_SIZE_SIGNATURE] - scheme->hint_bytes;
}

#endif
