/* Key generation alone, with neither key in RAM. Each piece goes to the host as it is made. */
#include "programs/alone/streaming.h"

OWN_FRAME int generate(const uint8_t *seed) {
    LITHE_WORKSPACE(work, ADAPTER_SIZE(LITHE_KEYGEN_TO_WORK_BYTES));
    static const lithe_sink pk = {send_piece, "pk"}, sk = {send_piece, "sk"};
    return lithe_keygen_to(&ADAPTER_SCHEME, &pk, &sk, seed, LITHE_SEED_BYTES, work, sizeof work);
}

static inline int operate(const struct session_input *input) {
    return generate(input->seed);
}

static void report(int status) {
    if (status != LITHE_OK) {
        output_fail("key generation failed");
    }
}
