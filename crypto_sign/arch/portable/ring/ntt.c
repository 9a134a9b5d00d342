/* The NTT and its inverse. Small schedules run the NTT far more often, so it alone is unrolled. */
#include "arch/portable/ring/twiddles.h"

/* Two layers on `size` coefficients: those of the tree nodes from `node` on, and of their
 * children. Grows by 3q/2. Inline, because a constant step leaves enough registers. */
LITHE_INLINE void forward_pass(int32_t *a, size_t size, size_t step, size_t node) {
    const int32_t *roots = &lithe_twiddles[node];
    const int32_t *children = &lithe_twiddles[2 * node];
    const int32_t *stop = a + size;
    do {
        const int32_t root = *roots++;
        const int32_t left = *children++;
        const int32_t right = *children++;
        const int32_t *end = a + step;
        do {
            int32_t t = lithe_multiply(a[3 * step], root);
            int32_t x1 = lithe_multiply(a[step] + t, left);
            int32_t x3 = lithe_multiply(a[step] - t, right);
            t = lithe_multiply(a[2 * step], root);
            int32_t x0 = a[0] + t;
            int32_t x2 = a[0] - t;
            a[0] = x0 + x1;
            a[step] = x0 - x1;
            a[2 * step] = x2 + x3;
            a[3 * step] = x2 - x3;
        } while (++a != end);
        a += 3 * step;
    } while (a != stop);
}

void lithe_ntt_quarter(int32_t a[LITHE_QUARTER], size_t quarter, lithe_trail *trail) {
    lithe_reach(trail);
    forward_pass(a, LITHE_QUARTER, 16, 4 + quarter);
    forward_pass(a, LITHE_QUARTER, 4, 4 * (4 + quarter));
    forward_pass(a, LITHE_QUARTER, 1, 16 * (4 + quarter));
    lithe_check_bound(a, LITHE_QUARTER, 12 * LITHE_Q);
}

/* Apart, so that its frame does not lie above that of a quarter. */
LITHE_NOINLINE static void first_pass(int32_t *a, lithe_trail *trail) {
    lithe_reach(trail);
    forward_pass(a, LITHE_N, LITHE_QUARTER, 1);
}

void lithe_ntt(int32_t *a, lithe_trail *trail) {
    lithe_check_bound(a, LITHE_N, 4 * LITHE_Q);
    first_pass(a, trail);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        lithe_ntt_quarter(a + LITHE_QUARTER * quarter, quarter, trail);
    }
}

/* Undoes two layers: those of the `nodes` tree nodes from number `nodes` on, and of their children.
 * The inverse of a twiddle is minus its mirror image within the layer, so the table is read
 * backwards. Sums double in each of 8 layers, from under 2^23, so they fit. They are unsigned all
 * the same, so that a forged prepared key cannot cause an overflow. */
LITHE_NOINLINE static void inverse_pass(uint32_t *a, size_t step, size_t nodes,
                                        lithe_trail *trail) {
    lithe_reach(trail);
    const int32_t *roots = &lithe_twiddles[2 * nodes];
    const int32_t *children = &lithe_twiddles[4 * nodes];
    for (const uint32_t *stop = a + LITHE_N; a != stop; a += 3 * step) {
        const int32_t root = *--roots;
        children -= 2;
        const int32_t left = children[0];
        const int32_t right = children[1];
        const uint32_t *end = a + step;
        do {
            uint32_t x0 = a[0] + a[step];
            int32_t x1 = lithe_multiply((int32_t)(a[step] - a[0]), right);
            uint32_t x2 = a[2 * step] + a[3 * step];
            int32_t x3 = lithe_multiply((int32_t)(a[3 * step] - a[2 * step]), left);
            a[step] = (uint32_t)(x1 + x3);
            a[0] = x0 + x2;
            a[3 * step] = (uint32_t)lithe_multiply(x3 - x1, root);
            a[2 * step] = (uint32_t)lithe_multiply((int32_t)(x2 - x0), root);
        } while (++a != end);
    }
}

void lithe_intt(int32_t *a, lithe_trail *trail) {
    lithe_check_bound(a, LITHE_N, (INT32_C(1) << 23) - 1);
    for (size_t step = 1, nodes = LITHE_QUARTER; nodes > 0; step *= 4, nodes /= 4) {
        inverse_pass((uint32_t *)a, step, nodes, trail);
    }
    const int32_t *end = a + LITHE_N;
    do {
        a[0] = lithe_multiply(a[0], LITHE_INTT_FACTOR);
        a[1] = lithe_multiply(a[1], LITHE_INTT_FACTOR);
        a += 2;
    } while (a != end);
}
