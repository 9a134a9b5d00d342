/* Compares arch/rounding.h with the text of FIPS 204, section 7.4, on every input. Prints how many
 * values it compared, or the first that differs. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/rounding.h"

enum { Q = 8380417 };

static long compared;

static void expect(const char *what, int32_t input, int32_t got, int32_t wanted) {
    if (got != wanted) {
        printf("%s at %d is %d, not %d\n", what, input, got, wanted);
        (void)fflush(stdout);
        _Exit(EXIT_FAILURE);
    }
    compared++;
}

static int32_t centred(int32_t r, int32_t modulus) {
    r %= modulus;
    return r > modulus / 2 ? r - modulus : r;
}

static lithe_parts decompose(int32_t gamma2, int32_t r) {
    r = (r + Q) % Q;
    const int32_t low = centred(r, 2 * gamma2);
    if (r - low == Q - 1) {
        return (lithe_parts){.high = 0, .low = low - 1};
    }
    return (lithe_parts){.high = (r - low) / (2 * gamma2), .low = low};
}

/* The hint for a w whose low part becomes `sum` once c*t0 - c*s2 is added. */
static void check_hint(size_t bits, int32_t gamma2, int32_t w, int32_t sum) {
    const lithe_grid grid = lithe_grid_of(bits);
    const lithe_parts parts = decompose(gamma2, w);
    const int32_t change = sum - parts.low;
    const int32_t scaled = lithe_scaled(grid, lithe_decompose(grid, w)) + grid.steps * change;
    expect("MakeHint", w, lithe_needs_hint(scaled),
           decompose(gamma2, w + change).high != parts.high);
}

static void sweep_grid(size_t bits, int32_t gamma2) {
    const lithe_grid grid = lithe_grid_of(bits);
    const int32_t steps = (Q - 1) / (2 * gamma2);
    for (int32_t r = 0; r < Q; r++) {
        const lithe_parts wanted = decompose(gamma2, r);
        expect("HighBits", r, lithe_decompose(grid, r).high, wanted.high);
        expect("LowBits", r, lithe_decompose(grid, r).low, wanted.low);
        expect("UseHint", r, decompose(gamma2, lithe_hinted(grid, r - r % 2 * Q)).high,
               (wanted.high + steps + (wanted.low > 0 ? 1 : -1)) % steps);
        check_hint(bits, gamma2, r, -gamma2);
    }
    for (int32_t high = 0; high < steps; high++) {
        for (int32_t sum = -2 * gamma2; sum < 2 * gamma2; sum++) {
            check_hint(bits, gamma2, high * 2 * gamma2, sum);
        }
    }
}

int main(void) {
    for (int32_t r = 0; r < Q; r++) {
        const int32_t low = centred(r, 8192);
        expect("Power2Round, high", r, lithe_power2round(r).high, (r - low) / 8192);
        expect("Power2Round, low", r, lithe_power2round(r).low, low);
    }
    sweep_grid(6, (Q - 1) / 88);
    sweep_grid(4, (Q - 1) / 32);
    printf("%ld\n", compared);
    return EXIT_SUCCESS;
}
