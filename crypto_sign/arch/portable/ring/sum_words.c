/* The kernel of the checksum. */
#include "arch/ring.h"

LITHE_INLINE lithe_wide step(lithe_wide sum, uint32_t word) {
    return lithe_carry_step(sum, LITHE_SUM_FACTOR, word);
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
            const uint32_t a = lithe_load32(four);
            const uint32_t b = lithe_load32(four + 4);
            const uint32_t c = lithe_load32(four + 8);
            const uint32_t d = lithe_load32(four + 12);
            state = step(step(step(step(state, a), b), c), d);
        }
    }
    for (; next != end; next += 4) {
        state = step(state, lithe_load32(next));
    }
    return (uint64_t)state.high << 32 | state.low;
}
