/* Between coefficients and bit fields. */
#include "arch/portable/ring/fields.h"

void lithe_unpack(int32_t *out, const uint8_t *in, size_t count, uint32_t format,
                  lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t bits = LITHE_FORMAT_BITS(format);
    const int32_t sign = sign_of(format);
    const int32_t *end = out + count;
    uint32_t last = bits - 1;
    do {
        /* Fields of both parities in one turn, to halve the cost of the loop. */
        int32_t even = field(in, last, 32 - bits);
        int32_t odd = field(in, last + bits, 32 - bits);
        *out++ = LITHE_FORMAT_OFFSET(format) + sign * even;
        *out++ = LITHE_FORMAT_OFFSET(format) + sign * odd;
        last += 2 * bits;
    } while (out != end);
}

void lithe_pack(uint8_t *out, const int32_t *in, size_t count, uint32_t format,
                lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t bits = LITHE_FORMAT_BITS(format);
    const int32_t sign = sign_of(format);
    const int32_t *end = in + count;
    uint32_t pending = 0;
    uint32_t filled = 0;
    do {
        uint32_t value = (uint32_t)(LITHE_FORMAT_OFFSET(format) + sign * *in++);
        pending |= value << filled;
        filled += bits;
        if (filled >= 32) {
            lithe_store32(out, pending);
            out += 4;
            filled -= 32;
            pending = value >> (bits - filled);
        }
    } while (in != end);
}
