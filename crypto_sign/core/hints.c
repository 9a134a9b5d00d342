#include "core/hints.h"

LITHE_NOINLINE int lithe_put_hint(const lithe_scheme *scheme, uint8_t *hints, size_t index) {
    uint8_t *total = &hints[scheme->omega + index / LITHE_N];
    const size_t place = *total;
    if (place >= scheme->omega) {
        return 0;
    }
    hints[place] = (uint8_t)index;
    *total = (uint8_t)(place + 1);
    return 1;
}

int lithe_make_hints(const lithe_scheme *scheme, uint8_t *hints, size_t first, const int32_t *ct0,
                     const int32_t *scaled, size_t count, lithe_trail *trail) {
    lithe_reach(trail);
    if (first % LITHE_N == 0) {
        lithe_start_hints(scheme, hints, first / LITHE_N);
    }
    const int32_t steps = scheme->steps;
    for (const size_t end = first + count; first != end; first += 2) {
        int32_t even = scaled[0] + steps * ct0[0];
        int32_t odd = scaled[1] + steps * ct0[1];
        scaled += 2, ct0 += 2;
        int needed[2] = {lithe_needs_hint(even), lithe_needs_hint(odd)};
        /* This row and z have passed their tests, so the hints follow from z, c and t alone. */
        LITHE_DECLASSIFY(needed, sizeof needed);
        if ((LITHE_SELDOM(needed[0]) && !lithe_put_hint(scheme, hints, first)) ||
            (LITHE_SELDOM(needed[1]) && !lithe_put_hint(scheme, hints, first + 1))) {
            return 0;
        }
    }
    return 1;
}

int lithe_hints_valid(const lithe_scheme *scheme, const uint8_t *hints) {
    const uint8_t *totals = hints + scheme->omega;
    const uint8_t *next = hints;
    for (size_t row = 0; row < scheme->k; row++) {
        const size_t total = totals[row];
        if (total < (size_t)(next - hints) || total > scheme->omega) {
            return 0;
        }
        for (int previous = -1; next != hints + total; previous = *next++) {
            if (*next <= previous) {
                return 0;
            }
        }
    }
    unsigned padding = 0;
    while (next != totals) {
        padding |= *next++;
    }
    return padding == 0;
}

void lithe_use_hints(const lithe_scheme *scheme, const uint8_t *hints, size_t row, int32_t *w,
                     lithe_trail *trail) {
    lithe_reach(trail);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    /* The second bound keeps to the signature even if it has changed since it was checked. */
    for (size_t n = lithe_hints_before(scheme, hints, row);
         n < hints[scheme->omega + row] && n < scheme->omega; n++) {
        int32_t *a = &w[hints[n]];
        *a = lithe_hinted(grid, *a);
    }
}
