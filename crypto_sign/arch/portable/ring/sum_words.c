/* The kernel of the checksum. */
#include "arch/ring.h"

LITHE_INLINE lithe_wide step(lithe_wide sum, const uint8_t *word) {
    return lithe_carry_step(sum, LITHE_SUM_FACTOR, lithe_load32(word));
}

uint64_t lithe_sum_words(uint64_t sum, const void *words, size_t count, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_wide state = {(uint32_t)sum, (uint32_t)(sum >> 32)};
    const uint8_t *next = words;
    const uint8_t *end = next + 4 * count;
    /* Small cores read a word of unknown alignment by bytes, which would double the time. */
    if ((uintptr_t)next % 4 == 0) {
        for (const uint8_t *stop = next + count / 4 * 16; next != stop; next += 16) {
            const uint8_t *four = LITHE_ALIGNED(next);
            state = step(step(step(step(state, four), four + 4), four + 8), four + 12);
        }
    }
    for (; next != end; next += 4) {
        state = step(state, next);
    }
    return (uint64_t)state.high << 32 | state.low;
}
