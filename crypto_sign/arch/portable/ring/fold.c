/* The first two layers of the NTT, straight from bit fields. */
#include "arch/portable/ring/fields.h"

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
