/* What the operations.h of every family starts with. Operations work on static buffers, as pqm4
 * calls them. Only X is measured: prepare_X comes before it, and check_X ends the run if it failed.
 * EACH_OPERATION lists them in order. */
#ifndef MEASURED_H
#define MEASURED_H

#include "api.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "runtime/random.h"

#define MEASURED static inline __attribute__((always_inline))

/* The host reads the sizes of these from the image, by the names in family.mk. */
#define BUFFER(name, bytes) static uint8_t name[bytes] __attribute__((aligned(4)))

BUFFER(public_key, CRYPTO_PUBLICKEYBYTES);
BUFFER(secret_key, CRYPTO_SECRETKEYBYTES);

static void prepare_keypair(const struct session_input *input) {
    random_supply(input->seed, sizeof input->seed);
}

static void check_keypair(int status, const struct session_input *input) {
    (void)input;
    output_require(status == 0, "key generation failed");
}

#endif
