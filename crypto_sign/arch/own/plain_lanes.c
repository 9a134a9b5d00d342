/* Lane access for a firmware's own permutation: the lanes' halves in order, low first. */
#include "arch/keccak.h"

void lithe_keccak_xor_lanes(uint32_t state[LITHE_KECCAK_WORDS], size_t first, const uint8_t *in,
                            size_t count) {
    uint32_t *word = state + 2 * first;
    for (const uint8_t *end = in + 8 * count; in != end; in += 4) {
        *word++ ^= in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
    }
}

void lithe_keccak_read_lanes(const uint32_t state[LITHE_KECCAK_WORDS], size_t first, uint32_t *out,
                             size_t count) {
    const uint32_t *word = state + 2 * first;
    for (const uint32_t *end = out + 2 * count; out != end; out += 2, word += 2) {
        out[0] = word[0];
        out[1] = word[1];
    }
}
