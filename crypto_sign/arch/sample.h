/* The one kernel of the ring seam that a Keccak's sources may call. They are built without the
 * headers of a row, so it stands apart from ring.h. */
#ifndef LITHE_ARCH_SAMPLE_H
#define LITHE_ARCH_SAMPLE_H

#include "arch/trail.h"

/* Rejection sampling in place (Algorithm 14). `words` has 8 * groups words, of which the last 6 *
 * groups hold 8 * groups candidates of 3 bytes. It writes those below q as residues, from the start
 * of `words`, and returns their number. */
size_t lithe_sample_uniform(uint32_t *words, size_t groups, lithe_trail *trail);

#endif
