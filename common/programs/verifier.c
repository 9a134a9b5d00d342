/* The least program that verifies a signature, as docs/integration.md has it. The bench links it
 * with an exported folder, and may name another scheme. */
#include "lithe.h"

#ifndef SCHEME
#define SCHEME lithe_ml_dsa_65
#define NAME ML_DSA_65
#endif

#define SIZE(macro, name) macro(name)

int verifier(const uint8_t *sig, const uint8_t *msg, size_t msg_len, const uint8_t *pk);

int verifier(const uint8_t *sig, const uint8_t *msg, size_t msg_len, const uint8_t *pk) {
    LITHE_WORKSPACE(work, SIZE(LITHE_VERIFY_WORK_BYTES, NAME));
    return lithe_verify(&SCHEME, sig, SIZE(LITHE_SIGNATURE_BYTES, NAME), msg, msg_len, NULL, 0, pk,
                        SIZE(LITHE_PUBLIC_KEY_BYTES, NAME), work, sizeof work);
}
