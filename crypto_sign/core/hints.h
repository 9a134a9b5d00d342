/* The hints of a signature: omega positions, then a running total for each of the k rows. */
#ifndef LITHE_CORE_HINTS_H
#define LITHE_CORE_HINTS_H

#include "core/scheme.h"

/* Turns c * t0 into hints of 0 or 1, given the tagged low parts of w - c * s2. */
void lithe_make_hints(const lithe_scheme *scheme, int32_t *ct0, const int32_t *tagged, size_t count,
                      lithe_trail *trail);

/* HintBitPack (Algorithm 20), for rows in order from 0. Returns 0 if there are too many. */
int lithe_pack_hints(const lithe_scheme *scheme, uint8_t *sig, size_t row, int32_t *hints,
                     lithe_trail *trail);

/* Whether HintBitUnpack (Algorithm 21) accepts the encoding. */
int lithe_hints_valid(const lithe_scheme *scheme, const uint8_t *sig);

/* Moves each hinted coefficient of w so that its high part is UseHint's (Algorithm 40).
 * The hints are valid. In and out: |w| < q. */
void lithe_use_hints(const lithe_scheme *scheme, const uint8_t *sig, size_t row, int32_t *w,
                     lithe_trail *trail);

#endif
