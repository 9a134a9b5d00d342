/* A program of one or two calls, which LTO specialises far more than the whole library. */
#include "lithe.h"

#ifndef CALLS
#define CALLS 15
#endif

uint8_t sig[LITHE_SIGNATURE_BYTES(ML_DSA_44)], pk[LITHE_PUBLIC_KEY_BYTES(ML_DSA_44)];
uint8_t mu[LITHE_MU_BYTES], seed[LITHE_SEED_BYTES];

int program(void);

int program(void) {
    static LITHE_WORKSPACE(work, LITHE_SIGN_SEED_WORK_BYTES(ML_DSA_44));
    const lithe_scheme *s = &lithe_ml_dsa_44;
    int result = 0;
    if (CALLS & 1) {
        result ^=
            lithe_verify_mu(s, sig, sizeof sig, mu, sizeof mu, pk, sizeof pk, work, sizeof work);
    }
    if (CALLS & 2) {
        result ^= lithe_verify_hardened(s, sig, sizeof sig, mu, sizeof mu, pk, sizeof pk, work,
                                        sizeof work);
    }
    if (CALLS & 4) {
        result ^= lithe_sign_hardened(s, sig, sizeof sig, mu, sizeof mu, seed, sizeof seed, NULL, 0,
                                      work, sizeof work);
    }
    if (CALLS & 8) {
        result ^= lithe_public_from_seed(s, pk, sizeof pk, seed, sizeof seed, work, sizeof work);
    }
    return result;
}
