/* Between coefficients and bit fields. */
#include "arch/ring.h"

/* A coefficient is offset + sign * field, and a field is offset + sign * coefficient. */
LITHE_INLINE int32_t sign_of(uint32_t format) {
    return LITHE_FORMAT_OFFSET(format) != 0 ? -1 : 1;
}

/* The field whose last bit is number `last`. The word that is read ends with the field, so it
 * never passes the end of a key. */
LITHE_INLINE int32_t field(const uint8_t *in, uint32_t last, uint32_t spare_bits) {
    return (int32_t)(lithe_load32(in + (last >> 3) - 3) << (~last & 7) >> spare_bits);
}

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

void lithe_fold(int32_t out[LITHE_QUARTER], const uint8_t *in, uint32_t format, size_t quarter,
                lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t bits = LITHE_FORMAT_BITS(format);
    const int32_t *factors = lithe_fold_factors[quarter];
    const int32_t sign = sign_of(format);
    const int32_t f1 = sign * factors[1];
    const int32_t f2 = sign * factors[2];
    const int32_t f3 = sign * factors[3];
    const int32_t base = lithe_multiply(LITHE_FORMAT_OFFSET(format),
                                        factors[0] + factors[1] + factors[2] + factors[3]);
    const int32_t *end = out + LITHE_QUARTER;
    uint32_t last = bits - 1;
    do {
        /* Fields 64 apart start at the same bit of a byte. The result is under 2q in size. */
        int64_t sum = lithe_product(f1, field(in + 8 * bits, last, 32 - bits)) +
                      lithe_product(f2, field(in + 16 * bits, last, 32 - bits)) +
                      lithe_product(f3, field(in + 24 * bits, last, 32 - bits));
        *out++ = base + sign * field(in, last, 32 - bits) + lithe_montgomery(sum);
        last += bits;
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
