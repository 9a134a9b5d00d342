/* Products of transforms. */
#include "arch/ring.h"

/* The mask keeps the bounds even for a damaged prepared key. */
LITHE_INLINE int32_t residue(const void *a, size_t i) {
    return (int32_t)(lithe_load32((const uint8_t *)a + 4 * i) & 0x7FFFFF);
}

void lithe_dot(int32_t *out, const void *a, const int32_t *b, size_t terms, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(b, LITHE_N * terms, 12 * LITHE_Q);
    /* Two coefficients in one turn halve the cost of the inner loop. */
    for (size_t i = 0; i < LITHE_N; i += 2) {
        int64_t even = 0; /* each is at most 7 * 2^23 * 12q < R * q/4 */
        int64_t odd = 0;
        for (size_t j = i; j < LITHE_N * terms; j += LITHE_N) {
            even += lithe_product(residue(a, j), b[j]);
            odd += lithe_product(residue(a, j + 1), b[j + 1]);
        }
        out[i] = lithe_montgomery(even);
        out[i + 1] = lithe_montgomery(odd);
    }
}

void lithe_pointwise(int32_t *out, const int32_t *a, const int32_t *b, size_t count,
                     lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(a, count, 12 * LITHE_Q);
    lithe_check_bound(b, count, 12 * LITHE_Q);
    const int32_t *end = out + count;
    do {
        *out++ = lithe_multiply(*a++, *b++); /* at most 144 q^2 / R + q/2 < 0.79q */
    } while (out != end);
}

void lithe_mac(int32_t *sum, const void *a, const int32_t *b, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(b, LITHE_N, 12 * LITHE_Q);
    for (size_t i = 0; i < LITHE_N; i++) {
        sum[i] = lithe_multiply_add(sum[i], residue(a, i), b[i]);
    }
}

void lithe_to_residues(int32_t *a, size_t count, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_check_bound(a, count, 12 * LITHE_Q);
    const int32_t *end = a + count;
    do {
        lithe_store32(a, (uint32_t)lithe_canonical(*a));
    } while (++a != end);
}
