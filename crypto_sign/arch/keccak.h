/* The Keccak seam: Keccak-f[1600] (FIPS 202) and access to whole 64-bit lanes.
 *
 * The layout of the state belongs to the chosen Keccak, except that all zeros is the initial
 * state. Each function runs in constant time, and wipes its copies of the state. What a compiler
 * spills is left to the wipe of the stack. */
#ifndef LITHE_ARCH_KECCAK_H
#define LITHE_ARCH_KECCAK_H

#include "lithe_names.h"

#define lithe_keccak_permute LITHE_NAME_(keccak_permute)
#define lithe_keccak_bottom LITHE_NAME_(keccak_bottom)
#define lithe_keccak_xor_lanes LITHE_NAME_(keccak_xor_lanes)
#define lithe_keccak_read_lanes LITHE_NAME_(keccak_read_lanes)

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#define LITHE_KECCAK_WORDS 50

void lithe_keccak_permute(uint32_t state[LITHE_KECCAK_WORDS]);

/* XORs 8 * count bytes, of any alignment, into the lanes from `first` on.
 * 1 <= count, first + count <= 25. */
void lithe_keccak_xor_lanes(uint32_t state[LITHE_KECCAK_WORDS], size_t first, const uint8_t *in,
                            size_t count);

/* Writes the lanes from `first` on as 2 * count numbers: the low half of each, then the high.
 * 1 <= count, first + count <= 25. */
void lithe_keccak_read_lanes(const uint32_t state[LITHE_KECCAK_WORDS], size_t first, uint32_t *out,
                             size_t count);

/* The lowest stack address that the permutation would use, if it were called in place of this
 * function. The wipe needs it. The library defines it for every Keccak, including a firmware's
 * own. */
uintptr_t lithe_keccak_bottom(void);

#endif
#endif
