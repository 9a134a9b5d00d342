/* w at 23 bits a coefficient: one run of signed fields, low bits first. As q < 2^23, a sum fits
 * once it is centred. */
#include "arch/storage.h"

#define BITS 23

typedef struct {
    uint32_t *out;
    uint32_t pending, filled;
} writer;

/* Reads no word beyond the field, and none beyond number `index`. */
LITHE_INLINE int32_t get(const uint32_t *words, size_t index) {
    const size_t first = BITS * index;
    const size_t last = first + BITS - 1;
    /* If the field lies in one word, the second term falls below it. */
    const uint32_t on_top =
        words[last / 32] << (31 - last % 32) | words[first / 32] >> 1 >> last % 32;
    return (int32_t)on_top >> (32 - BITS);
}

/* Writes a word only when every field in it has come. -2^22 <= value < 2^22. */
LITHE_INLINE void put(writer *to, int32_t value) {
    const uint32_t field = (uint32_t)value & (((uint32_t)1 << BITS) - 1);
    to->pending |= field << to->filled;
    to->filled += BITS;
    if (to->filled >= 32) {
        *to->out++ = to->pending;
        to->filled -= 32;
        to->pending = field >> (BITS - to->filled);
    }
}

void lithe_w_mac(lithe_w_chunk *w, const void *a, const int32_t b[LITHE_CHUNK],
                 lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(b, LITHE_CHUNK, 12 * LITHE_Q);
    writer to = {w->words, 0, 0};
    for (size_t i = 0; i < LITHE_CHUNK; i++) {
        const int32_t residue = (int32_t)lithe_load32((const uint8_t *)a + 4 * i);
        const int32_t sum = lithe_positive(lithe_multiply_add(get(w->words, i), residue, b[i]));
        put(&to, sum - (LITHE_Q & lithe_if_negative(LITHE_Q / 2 - sum)));
    }
}

void lithe_w_load(int32_t *out, const lithe_w_chunk *w, size_t chunks, lithe_trail *trail) {
    lithe_reach(trail);
    /* Backwards, so that the output never overtakes the input. */
    for (size_t i = LITHE_CHUNK * chunks; i-- > 0;) {
        out[i] = get((const uint32_t *)w, i);
    }
}

void lithe_w_store(lithe_w_chunk *w, const int32_t *in, size_t chunks, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(in, LITHE_CHUNK * chunks, (INT32_C(1) << 22) - 1);
    writer to = {(uint32_t *)w, 0, 0};
    for (size_t i = 0; i < LITHE_CHUNK * chunks; i++) {
        put(&to, in[i]);
    }
}
