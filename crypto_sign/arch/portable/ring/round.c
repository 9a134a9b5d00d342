/* Rounding and range tests of whole polynomials. */
#include "arch/ring.h"
#include "arch/rounding.h"

int lithe_outside(const int32_t *a, size_t count, int32_t low, int32_t high, lithe_trail *trail) {
    lithe_reach(trail);
    const int32_t *end = a + count;
    int32_t signs = 0;
    do {
        signs |= (a[0] - low) | (high - a[0]) | (a[1] - low) | (high - a[1]);
        a += 2;
    } while (a != end);
    return (int)-lithe_if_negative(signs);
}

int lithe_add_pair(int32_t *out, const int32_t *pair, int32_t factor, const lithe_range *range,
                   lithe_trail *trail) {
    for (size_t n = 0; n < LITHE_N; n++) {
        const int32_t second = (pair[n] + (1 << (LITHE_PAIR_SHIFT - 1))) >> LITHE_PAIR_SHIFT;
        out[n] += factor * (pair[n] - second * (1 << LITHE_PAIR_SHIFT));
        out[LITHE_N + n] += factor * second;
    }
    return lithe_outside(out, 2 * (size_t)LITHE_N, range->low, range->high, trail);
}

void lithe_split(uint8_t *w1, int32_t *a, size_t count, size_t bits, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(a, count, LITHE_Q - 1);
    const lithe_grid grid = lithe_grid_of(bits);
    const int32_t *end = a + count;
    uint32_t pending = 0;
    size_t filled = 0;
    do {
        lithe_parts parts = lithe_decompose(grid, lithe_positive(*a));
        *a++ = lithe_scaled(grid, parts);
        pending |= (uint32_t)parts.high << filled;
        filled += bits;
        if (filled >= 8) {
            *w1++ = (uint8_t)pending;
            pending >>= 8;
            filled -= 8;
        }
    } while (a != end);
}
