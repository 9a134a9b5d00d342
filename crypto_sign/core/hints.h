/* The hints of a signature: omega positions, then a running total for each of the k rows. */
#ifndef LITHE_CORE_HINTS_H
#define LITHE_CORE_HINTS_H

#include "core/scheme.h"

/* The number of hints in the rows before `row`. */
LITHE_INLINE size_t lithe_hints_before(const lithe_scheme *scheme, const uint8_t *hints,
                                       size_t row) {
    return row == 0 ? 0 : hints[scheme->omega + row - 1];
}

/* HintBitPack (Algorithm 20), a hint at a time. Start each row in order from 0, and then put its
 * hints in order. An index counts coefficients through all the rows. */

LITHE_INLINE void lithe_start_hints(const lithe_scheme *scheme, uint8_t *hints, size_t row) {
    hints[scheme->omega + row] = (uint8_t)lithe_hints_before(scheme, hints, row);
    if (row == 0) {
        memset(hints, 0, scheme->omega);
    }
}

/* Returns 0 if there are too many. */
int lithe_put_hint(const lithe_scheme *scheme, uint8_t *hints, size_t index);

/* Both of those, for `count` coefficients of one row from the index `first` on. It takes c * t0 and
 * the scaled low parts of w - c * s2. */
int lithe_make_hints(const lithe_scheme *scheme, uint8_t *hints, size_t first, const int32_t *ct0,
                     const int32_t *scaled, size_t count, lithe_trail *trail);

/* Whether HintBitUnpack (Algorithm 21) accepts the encoding. */
int lithe_hints_valid(const lithe_scheme *scheme, const uint8_t *hints);

/* Moves each hinted coefficient of w so that its high part is UseHint's (Algorithm 40).
 * The hints are valid. In and out: |w| < q. */
void lithe_use_hints(const lithe_scheme *scheme, const uint8_t *hints, size_t row, int32_t *w,
                     lithe_trail *trail);

#endif
