/* Bit fields of the widths that ML-DSA's kernels lack, least significant bit first. */
#ifndef LITHE_DS2_PACK_H
#define LITHE_DS2_PACK_H

#include "ds2/params.h"

typedef enum { DS2_UNSIGNED, DS2_SIGNED } ds2_sign;

/* A `count` is a multiple of 32, and bits < 32. */

/* Keeps the low bits of each coefficient. `out` may start where `in` does. */
void lithe_ds2_pack(uint8_t *out, const int32_t *in, size_t count, size_t bits, lithe_trail *trail);

void lithe_ds2_unpack(int32_t *out, const uint8_t *in, size_t count, size_t bits, ds2_sign sign,
                      lithe_trail *trail);

/* sum += in mod q, both packed at 23 bits. Returns LITHE_DS2_ERR_FORMAT for a number >= q.
 * The last two arguments are scratch. */
int lithe_ds2_add_residues(uint8_t *sum, const uint8_t *in, size_t count,
                           int32_t spare[LITHE_CHUNK], int32_t term[LITHE_CHUNK],
                           lithe_trail *trail);

/* Whether every coefficient fits `bits` bits of two's complement, as 1 or 0, in constant time. */
LITHE_INLINE int ds2_fit_signed(const int32_t *a, size_t count, size_t bits, lithe_trail *trail) {
    const int32_t half = (int32_t)1 << (bits - 1);
    return 1 - lithe_outside(a, count, -half, half - 1, trail);
}

#endif
