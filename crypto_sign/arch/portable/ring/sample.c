/* Rejection sampling of the public matrix. */
#include "arch/ring.h"

LITHE_INLINE uint32_t *offer(uint32_t *out, uint32_t candidate) {
    candidate &= 0x7FFFFF;
    if (candidate < LITHE_Q) {
        lithe_store32(out++, candidate);
    }
    return out;
}

size_t lithe_sample_uniform(uint32_t *words, size_t groups, lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t *in = words + 2 * groups;
    const uint32_t *end = words + 8 * groups;
    uint32_t *out = words;
    do {
        uint32_t w0 = lithe_load32(in);
        uint32_t w1 = lithe_load32(in + 1);
        uint32_t w2 = lithe_load32(in + 2);
        in += 3;
        out = offer(out, w0);
        out = offer(out, w0 >> 24 | w1 << 8);
        out = offer(out, w1 >> 16 | w2 << 16);
        out = offer(out, w2 >> 8);
    } while (in != end);
    return (size_t)(out - words);
}
