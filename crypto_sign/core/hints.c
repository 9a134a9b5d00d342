#include "core/hints.h"

/* The number of hints in the rows before `row`. */
LITHE_INLINE size_t before(const lithe_scheme *scheme, const uint8_t *hints, size_t row) {
    return row == 0 ? 0 : hints[scheme->omega + row - 1];
}

void lithe_make_hints(const lithe_scheme *scheme, int32_t *ct0, const int32_t *tagged, size_t count,
                      lithe_trail *trail) {
    lithe_reach(trail);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    for (size_t i = 0; i < count; i++) {
        ct0[i] = lithe_tag_needs_hint(grid, tagged[i] + 2 * ct0[i]);
    }
}

int lithe_pack_hints(const lithe_scheme *scheme, uint8_t *sig, size_t row, int32_t *hints,
                     lithe_trail *trail) {
    lithe_reach(trail);
    /* This row and z have passed their tests, so the hints follow from z, c and t alone. */
    LITHE_DECLASSIFY(hints, sizeof(lithe_poly));
    uint8_t *out = sig + lithe_hints_at(scheme);
    size_t total = before(scheme, out, row);
    memset(out + total, 0, scheme->omega - total);
    for (size_t i = 0; i < LITHE_N; i++) {
        if (hints[i] != 0) {
            if (total == scheme->omega) {
                return 0;
            }
            out[total++] = (uint8_t)i;
        }
    }
    out[scheme->omega + row] = (uint8_t)total;
    return 1;
}

int lithe_hints_valid(const lithe_scheme *scheme, const uint8_t *sig) {
    const uint8_t *hints = sig + lithe_hints_at(scheme);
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

void lithe_use_hints(const lithe_scheme *scheme, const uint8_t *sig, size_t row, int32_t *w,
                     lithe_trail *trail) {
    lithe_reach(trail);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    const uint8_t *hints = sig + lithe_hints_at(scheme);
    /* The second bound keeps to the signature even if it has changed since it was checked. */
    for (size_t n = before(scheme, hints, row); n < hints[scheme->omega + row] && n < scheme->omega;
         n++) {
        int32_t *a = &w[hints[n]];
        *a = lithe_hinted_high(grid, lithe_positive(*a)) * 2 * grid.gamma2;
    }
}
