/* Runs each function that takes a secret, with the secret marked undefined. Valgrind then reports
 * any branch or address that depends on it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "lithe.h"

enum { MESSAGES = 4, HEADER = 16, VERSION_AT = 4, RHO = 32, K = 32, TR = 64 };

static uint8_t pk[LITHE_PUBLIC_KEY_BYTES(ML_DSA_87)], sk[LITHE_SECRET_KEY_BYTES(ML_DSA_87)];
static uint8_t prepared[LITHE_PREPARED_SECRET_KEY_BYTES(ML_DSA_87)];
static uint8_t sig[LITHE_SIGNATURE_BYTES(ML_DSA_87)];
static uint8_t seed[LITHE_SEED_BYTES], rnd[LITHE_RND_BYTES], mu[LITHE_MU_BYTES];
static LITHE_WORKSPACE(work, 1 << 18);

static void require(int condition, const char *what) {
    if (!condition) {
        (void)fputs(what, stderr);
        abort();
    }
}

/* A library that declassified the key itself would pass every other check. */
static void require_secret(const uint8_t *data, size_t length) {
    for (size_t i = 0; i < length; i++) {
        uint8_t undefined = 0;
        require(VALGRIND_GET_VBITS(data + i, &undefined, 1) == 1, "not under Valgrind");
        require(undefined != 0, "part of a secret was declassified");
    }
}

static void classify_key(const uint8_t *key, size_t length) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(key, length);
    (void)VALGRIND_MAKE_MEM_DEFINED(key, RHO);
    (void)VALGRIND_MAKE_MEM_DEFINED(key + RHO + K, TR);
}

static void require_secret_key(const uint8_t *key, size_t length) {
    require_secret(key + RHO, K);
    require_secret(key + RHO + K + TR, length - RHO - K - TR);
}

static int use_seed(const lithe_scheme *s) {
    return lithe_public_from_seed(s, pk, sizeof pk, seed, sizeof seed, work, sizeof work) |
           lithe_sign_seed(s, sig, sizeof sig, NULL, 0, NULL, 0, seed, sizeof seed, rnd, sizeof rnd,
                           work, sizeof work);
}

static int check_and_step(const lithe_scheme *s, size_t sk_len) {
    const size_t pk_len = lithe_size(s, LITHE_SIZE_PUBLIC_KEY);
    int error = lithe_check_secret_key(s, sk, sk_len, work, sizeof work);
    error |= lithe_public_from_secret(s, pk, pk_len, sk, sk_len, work, sizeof work);
    error |= lithe_test_key_pair(s, pk, pk_len, sk, sk_len, work, sizeof work);
    error |= lithe_sign_start(s, mu, sizeof mu, sk, sk_len, rnd, sizeof rnd, work, sizeof work);
    int step = LITHE_ERR_AGAIN;
    while (step == LITHE_ERR_AGAIN) {
        step = lithe_sign_step(s, sig, sizeof sig, sk, sk_len, work, sizeof work);
    }
    return error | step;
}

static int sign_hardened(const lithe_scheme *s, const uint8_t *key, size_t key_len) {
    return lithe_sign_hardened(s, sig, sizeof sig, mu, sizeof mu, key, key_len, rnd, sizeof rnd,
                               work, sizeof work);
}

/* Each byte that a public sink takes must be defined. */
static int take(void *is_public, size_t offset, const uint8_t *bytes, size_t length) {
    (void)offset;
    return is_public != NULL && VALGRIND_CHECK_MEM_IS_DEFINED(bytes, length) != 0;
}

static int stream(const lithe_scheme *s, size_t sk_len) {
    const lithe_sink public_sink = {take, pk}, secret_sink = {take, NULL};
    int error =
        lithe_keygen_to(s, &public_sink, &secret_sink, seed, sizeof seed, work, sizeof work);
    /* In this workspace the elastic schedule shares passes, and keeps entries of A. */
    error |= lithe_sign_to(s, &public_sink, mu, sizeof mu, sk, sk_len, rnd, sizeof rnd, work,
                           lithe_size(s, LITHE_SIZE_SIGN_TO_WORK) + 8000);
    return error | lithe_sign_in_place(s, mu, sizeof mu, seed, sizeof seed, rnd, sizeof rnd, work,
                                       sizeof work);
}

static void run(const lithe_scheme *s, size_t k, size_t l) {
    const size_t sk_len = lithe_size(s, LITHE_SIZE_SECRET_KEY);
    const size_t prepared_len = lithe_size(s, LITHE_SIZE_PREPARED_SECRET_KEY);

    (void)VALGRIND_MAKE_MEM_UNDEFINED(seed, sizeof seed);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(rnd, sizeof rnd);
    int error = lithe_keygen(s, pk, sizeof pk, sk, sizeof sk, seed, sizeof seed, work, sizeof work);
    require_secret(sk + RHO, K);

    classify_key(sk, sk_len);
    error |= lithe_prepare_secret_key(s, prepared, prepared_len, sk, sk_len, work, sizeof work);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(prepared + HEADER, prepared_len - HEADER);
    classify_key(prepared + HEADER, sk_len);
    (void)VALGRIND_MAKE_MEM_DEFINED(prepared + HEADER + sk_len, 1024 * k * l);
    error |= lithe_check_prepared_key(s, prepared, prepared_len, work, sizeof work);

    for (size_t length = 0; length < MESSAGES; length++) {
        error |= lithe_sign(s, sig, sizeof sig, mu, length, NULL, 0, sk, sk_len, rnd, sizeof rnd,
                            work, sizeof work);
        error |= lithe_sign_prepared(s, sig, sizeof sig, mu, length, NULL, 0, prepared,
                                     prepared_len, rnd, sizeof rnd, work, sizeof work);
    }
    error |=
        lithe_sign_mu(s, sig, sizeof sig, mu, sizeof mu, sk, sk_len, NULL, 0, work, sizeof work);

    error |= sign_hardened(s, sk, sk_len);
    error |= sign_hardened(s, seed, sizeof seed);
    /* Version 1 has zeros for a checksum, and is checked by another way. */
    prepared[VERSION_AT] = 1;
    memset(prepared + HEADER / 2, 0, HEADER / 2);
    error |= sign_hardened(s, prepared, prepared_len);

    error |= stream(s, sk_len);
    error |= use_seed(s);
    error |= check_and_step(s, sk_len);

    require(error == LITHE_OK, "a call failed");
    require_secret(seed, sizeof seed);
    require_secret(rnd, sizeof rnd);
    require_secret_key(sk, sk_len);
    require_secret_key(prepared + HEADER, sk_len);
}

int main(void) {
    run(&lithe_ml_dsa_44, 4, 4);
    run(&lithe_ml_dsa_65, 6, 5);
    run(&lithe_ml_dsa_87, 8, 7);
    return EXIT_SUCCESS;
}
