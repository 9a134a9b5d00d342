/* pqm4's API for Dilithium round 3.1, which refuses any context but the empty one.
 * Signing is deterministic. With -DDILITHIUM_RANDOMIZED_SIGNING it draws 64 bytes instead. */
#ifndef ADAPTER_ROUND3_H
#define ADAPTER_ROUND3_H

#include "crypto_sign.h"

#define ADAPTER_REFUSES_CONTEXT

#ifdef DILITHIUM_RANDOMIZED_SIGNING
#define ADAPTER_RND_BYTES 64
/* The bench checks signatures against those of the published code, which does not hash the bytes.
 */
#ifdef ADAPTER_UNHASHED_FOR_TEST_VECTORS
#define ADAPTER_SIGN lithe_sign_unhashed_for_test_vectors
#endif
#else
#define ADAPTER_RND_BYTES 0
#endif

#endif
