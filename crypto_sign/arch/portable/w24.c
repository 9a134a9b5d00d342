/* w at 24 bits a coefficient. Of each four signed coefficients, three stand in the top 24 bits of
 * three words, and the fourth in their low bytes, least significant first. */
#include "arch/storage.h"

LITHE_INLINE int32_t top(uint32_t word) {
    return (int32_t)word >> 8;
}

LITHE_INLINE int32_t fourth(uint32_t w0, uint32_t w1, uint32_t w2) {
    return top(w2 << 24 | (w1 & 0xFF) << 16 | (w0 & 0xFF) << 8);
}

LITHE_INLINE uint32_t join(int32_t coefficient, int32_t byte) {
    return (uint32_t)coefficient << 8 | ((uint32_t)byte & 0xFF);
}

LITHE_INLINE int32_t step(int32_t sum, const uint8_t *a, const int32_t *b, size_t i) {
    return lithe_multiply_add(sum, (int32_t)lithe_load32(a + 4 * i), b[i]);
}

void lithe_w_mac(lithe_w_chunk *w, const void *a, const int32_t b[LITHE_CHUNK],
                 lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(b, LITHE_CHUNK, 12 * LITHE_Q);
    const uint8_t *residues = a;
    const int32_t *end = b + LITHE_CHUNK;
    uint32_t *p = w->words;
    do {
        int32_t last = step(fourth(p[0], p[1], p[2]), residues, b, 3);
        p[0] = join(step(top(p[0]), residues, b, 0), last);
        p[1] = join(step(top(p[1]), residues, b, 1), last >> 8);
        p[2] = join(step(top(p[2]), residues, b, 2), last >> 16);
        p += 3;
        residues += 16;
        b += 4;
    } while (b != end);
}

void lithe_w_load(int32_t *out, const lithe_w_chunk *w, size_t chunks, lithe_trail *trail) {
    lithe_reach(trail);
    /* Backwards, so that the output never overtakes the input. */
    const uint32_t *p = (const uint32_t *)(w + chunks);
    int32_t *to = out + LITHE_CHUNK * chunks;
    do {
        p -= 3;
        to -= 4;
        uint32_t w0 = p[0];
        uint32_t w1 = p[1];
        uint32_t w2 = p[2];
        to[0] = top(w0);
        to[1] = top(w1);
        to[2] = top(w2);
        to[3] = fourth(w0, w1, w2);
    } while (to != out);
}

void lithe_w_store(lithe_w_chunk *w, const int32_t *in, size_t chunks, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(in, LITHE_CHUNK * chunks, (INT32_C(1) << 23) - 1);
    const int32_t *end = in + LITHE_CHUNK * chunks;
    uint32_t *p = (uint32_t *)w;
    do {
        int32_t last = in[3];
        p[0] = join(in[0], last);
        p[1] = join(in[1], last >> 8);
        p[2] = join(in[2], last >> 16);
        p += 3;
        in += 4;
    } while (in != end);
}
