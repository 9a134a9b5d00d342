/* For firmware that brings its own Keccak. SPDX-License-Identifier: Apache-2.0 OR MIT
 *
 * With the Keccak "own-permutation", define lithe_keccak_permute alone. Lane (x, y) of FIPS 202 is
 * then state[2 * (x + 5 * y)], its low half, and the word after, its high half.
 *
 * With the Keccak "own", define the first three functions of arch/keccak.h, on any layout of the
 * state.
 *
 * Either way, several states are in use at once, and they are copied and wiped as plain memory,
 * aligned to 4 bytes. They hold secrets: take constant time, and leave no copy behind. */
#ifndef LITHE_KECCAK_H
#define LITHE_KECCAK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "arch/keccak.h"

#ifdef __cplusplus
}
#endif

#endif
