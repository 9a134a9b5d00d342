/* Lane access for the portable Keccak, whose state is bit-interleaved: word 2i holds the even bits
 * of lane i, and word 2i + 1 its odd bits. So a lane rotates by two rotations of a word.
 *
 * Interleaving rotates the six bits of a bit's index. That is five exchanges between the two
 * words: of halves, bytes, nibbles, pairs and single bits. Each is its own inverse. */
#include "arch/base.h"
#include "arch/keccak.h"

/* Exchanges the upper of each two groups of `width` bits in `even` with the lower in `odd`. */
#define EXCHANGE(width, lower)                                                                     \
    moved = (even >> (width) ^ odd) & UINT32_C(lower);                                             \
    odd ^= moved;                                                                                  \
    even ^= moved << (width)

void lithe_keccak_xor_lanes(uint32_t state[LITHE_KECCAK_WORDS], size_t first, const uint8_t *in,
                            size_t count) {
    uint32_t *word = state + 2 * first;
    const uint8_t *end = in + 8 * count;
    do {
        uint32_t even = lithe_load32(in), odd = lithe_load32(in + 4), moved;
        EXCHANGE(16, 0x0000FFFF);
        EXCHANGE(8, 0x00FF00FF);
        EXCHANGE(4, 0x0F0F0F0F);
        EXCHANGE(2, 0x33333333);
        EXCHANGE(1, 0x55555555);
        word[0] ^= even;
        word[1] ^= odd;
        word += 2;
        in += 8;
    } while (in != end);
}

void lithe_keccak_read_lanes(const uint32_t state[LITHE_KECCAK_WORDS], size_t first, uint32_t *out,
                             size_t count) {
    const uint32_t *word = state + 2 * first;
    const uint32_t *end = out + 2 * count;
    do {
        uint32_t even = word[0], odd = word[1], moved;
        EXCHANGE(1, 0x55555555);
        EXCHANGE(2, 0x33333333);
        EXCHANGE(4, 0x0F0F0F0F);
        EXCHANGE(8, 0x00FF00FF);
        EXCHANGE(16, 0x0000FFFF);
        out[0] = even;
        out[1] = odd;
        word += 2;
        out += 2;
    } while (out != end);
}
