/* c * t0 and c * t1 by the NTT modulo q, with a quarter of c at a time. */
#include "core/keys.h"
#include "core/product.h"

/* What lithe_fold would give for scale * c. At most four terms meet, so |out| <= 3q. */
static void fold_challenge(const lithe_scheme *scheme, int32_t out[LITHE_QUARTER],
                           const lithe_challenge *c, int32_t scale, size_t quarter,
                           lithe_trail *trail) {
    lithe_reach(trail);
    lithe_zero(out, LITHE_QUARTER * sizeof *out);
    int32_t factors[4];
    for (size_t j = 0; j < 4; j++) {
        factors[j] = lithe_multiply(scale, lithe_fold_factors[quarter][j]);
    }
    for (size_t term = scheme->tau; term-- > 0;) {
        const size_t position = c->positions[term];
        const int32_t factor = factors[position / LITHE_QUARTER];
        out[position % LITHE_QUARTER] += lithe_is_negative(c, term) ? -factor : factor;
    }
}

void lithe_wide_ct0(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t0, int32_t spare[LITHE_QUARTER], lithe_trail *trail) {
    lithe_transform_packed(row->poly, t0, LITHE_T0_FORMAT, trail);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        int32_t *part = row->poly + quarter * LITHE_QUARTER;
        fold_challenge(scheme, spare, c, 1, quarter, trail);
        lithe_ntt_quarter(spare, quarter, trail);
        lithe_pointwise(part, part, spare, LITHE_QUARTER, trail);
    }
    /* |c * t0| <= 60 * 2^12 < q/4, so the inverse NTT returns it exactly. */
    lithe_intt_compact(row->poly, trail);
}

void lithe_wide_ct1(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t1, int32_t spare[LITHE_QUARTER], lithe_trail *trail) {
    int32_t *factor = row->folded.quarter;
    for (size_t quarter = 0; quarter < 4; quarter++) {
        fold_challenge(scheme, spare, c, -(1 << LITHE_D), quarter, trail);
        lithe_ntt_quarter(spare, quarter, trail);
        lithe_to_residues(spare, LITHE_QUARTER, trail);
        lithe_fold(factor, t1, LITHE_T1_FORMAT, quarter, trail);
        lithe_ntt_quarter(factor, quarter, trail);
        lithe_w_mac(&row->folded.sum[2 * quarter], spare, factor, trail);
        lithe_w_mac(&row->folded.sum[2 * quarter + 1], spare + LITHE_CHUNK, factor + LITHE_CHUNK,
                    trail);
    }
    lithe_w_intt(row, row->folded.sum, trail);
}
