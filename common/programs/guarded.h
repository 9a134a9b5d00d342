/* What the test of every family shares: buffers between canaries, and the order of the rounds. */
#ifndef GUARDED_H
#define GUARDED_H

#include <string.h>

#include "programs/session.h"
#include "runtime/output.h"

#define ROUNDS 15
#define CANARY_BYTES 8

static const uint8_t canary[CANARY_BYTES] = {0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF};

/* Other people's code may count on aligned buffers. */
#define GUARDED(bytes)                                                                             \
    struct __attribute__((aligned(8))) {                                                           \
        uint8_t before[CANARY_BYTES], data[bytes], after[CANARY_BYTES];                            \
    }
#define GUARDS_OF(buffer) (buffer).before, (buffer).after

/* Each ends the run if it fails, and otherwise returns the lines that say that it passed. */
static const char *right_key_round(uint32_t round);
static const char *wrong_key_round(void);

/* `guards` ends with NULL. */
__attribute__((noreturn)) static inline void run_rounds(uint8_t *const guards[]) {
    const uint32_t rounds = session_start(CLOCK_FAST, ROUNDS);
    for (size_t i = 0; guards[i]; i++) {
        memcpy(guards[i], canary, CANARY_BYTES);
    }
    for (uint32_t round = 0; round < 2 * rounds; round++) {
        const char *verdict = round < rounds ? right_key_round(round) : wrong_key_round();
        for (size_t i = 0; guards[i]; i++) {
            output_require(memcmp(guards[i], canary, CANARY_BYTES) == 0,
                           "a canary was overwritten");
        }
        hal_send_str(verdict);
        output_next();
    }
    output_finish();
}

#endif
