/* c * t0 and c * t1 by one addition for each term of c and coefficient of t, after Bos, Renes and
 * Sprenkels. */
#include "core/product.h"

static void add_run(int32_t *out, const int32_t *in, size_t count, int32_t factor,
                    lithe_trail *trail) {
    lithe_reach(trail);
    for (const int32_t *end = in + count; in != end; in++) {
        *out++ += factor * *in;
    }
}

/* Adds c * t0 to row->poly, or subtracts c * t1 * 2^13. Grows by at most 60 * 2^23. */
static void add_product(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                        const uint8_t *t, int32_t spare[LITHE_QUARTER], uint32_t format,
                        lithe_trail *trail) {
    const int32_t scale = format == LITHE_T1_FORMAT ? -(1 << LITHE_D) : 1;
    for (size_t first = 0; first < LITHE_N; first += LITHE_QUARTER) {
        lithe_unpack(spare, t + lithe_packed_bytes(format, first), LITHE_QUARTER, format, trail);
        for (size_t term = 0; term < scheme->tau; term++) {
            /* Each pass beyond X^256 changes the sign. */
            size_t start = first + c->positions[term];
            int32_t factor = lithe_is_negative(c, term) != start / LITHE_N ? -scale : scale;
            start %= LITHE_N;
            size_t fits = LITHE_N - start < LITHE_QUARTER ? LITHE_N - start : LITHE_QUARTER;
            add_run(row->poly + start, spare, fits, factor, trail);
            add_run(row->poly, spare + fits, LITHE_QUARTER - fits, -factor, trail);
        }
    }
}

void lithe_wide_ct0(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t0, int32_t spare[LITHE_QUARTER], lithe_trail *trail) {
    lithe_zero(row->poly, sizeof row->poly);
    add_product(scheme, row, c, t0, spare, LITHE_T0_FORMAT, trail);
}

void lithe_wide_ct1(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t1, int32_t spare[LITHE_QUARTER], lithe_trail *trail) {
    lithe_w_intt(row, row->folded.sum, trail);
    add_product(scheme, row, c, t1, spare, LITHE_T1_FORMAT, trail);
    for (size_t i = 0; i < LITHE_N; i++) {
        row->poly[i] = lithe_canonical(row->poly[i]);
    }
}
