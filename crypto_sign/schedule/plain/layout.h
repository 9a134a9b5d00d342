/* The plain schedule keeps whole vectors in memory. Each operation hands them out of `polys` in
 * turn, with the matrix first, and fills them by these functions. */
#ifndef LITHE_SCHEDULE_PLAIN_LAYOUT_H
#define LITHE_SCHEDULE_PLAIN_LAYOUT_H

#include "core/challenge.h"
#include "core/keys.h"
#include "core/sample.h"
#include "schedule/schedule.h"

typedef struct {
    lithe_seeds seeds;
    lithe_stream stream;
    lithe_challenge c;
    int32_t chunk[LITHE_CHUNK];
    lithe_poly spare;
    lithe_poly polys[];
} lithe_plain_work;

LITHE_STATIC_ASSERT(plain_work, sizeof(lithe_plain_work) == LITHE_PLAIN_WORK_(0));

/* Takes the next `count` polynomials. */
LITHE_INLINE lithe_poly *lithe_take(lithe_poly **next, size_t count) {
    lithe_poly *taken = *next;
    *next += count;
    return taken;
}

/* out = the transforms of `count` packed polynomials. */
static void transform_vector(lithe_poly *out, const uint8_t *packed, size_t count, uint32_t format,
                             lithe_trail *trail) {
    lithe_reach(trail);
    for (size_t i = 0; i < count; i++) {
        lithe_transform_packed(out[i], packed + lithe_packed_bytes(format, i * LITHE_N), format,
                               trail);
    }
}

/* One polynomial of ExpandMask (Algorithm 34). */
LITHE_INLINE void expand_mask(const lithe_scheme *scheme, lithe_plain_work *work, int32_t *out,
                              size_t attempt, size_t index, lithe_trail *trail) {
    lithe_mask_start(scheme, &work->stream, work->seeds.secret, attempt * scheme->l + index, trail);
    lithe_mask_read(scheme, &work->stream, out, LITHE_N, trail);
}

#endif
