/* A row of A * s1 in the memory of one polynomial, a quarter of s1 at a time, as verification does
 * it with z. That is a little slower than keygen.c, and leaves room to keep s1. */
#include "schedule/shared/lean/scratch.h"

typedef struct {
    lithe_side side;
    lithe_row row;
} layout;

LITHE_STATIC_ASSERT(narrow_size, sizeof(layout) == LITHE_SCRATCH_BYTES_);
LITHE_STATIC_ASSERT(narrow_api_spares_the_row, LITHE_NARROW_API_BYTES <= offsetof(layout, row));

/* lithe_fold for a polynomial of s1. Its coefficients are at most 4 in size, so a sum is under 7q
 * and needs no wide product. Out: |out| < 2q. At 3 bits a field it reads the byte after s. */
LITHE_NOINLINE static void fold_secret(int32_t *out, const uint8_t *s, uint32_t format,
                                       size_t quarter, lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t bits = LITHE_FORMAT_BITS(format);
    const uint32_t mask = (1U << bits) - 1;
    const int32_t f1 = lithe_multiply(1, lithe_fold_factors[quarter][1]);
    const int32_t f2 = lithe_multiply(1, lithe_fold_factors[quarter][2]);
    const int32_t f3 = lithe_multiply(1, lithe_fold_factors[quarter][3]);
    const int32_t base = LITHE_FORMAT_OFFSET(format) * (1 + f1 + f2 + f3);
    for (const int32_t *end = out + LITHE_QUARTER; out != end; s += bits) {
        uint32_t a0 = lithe_load32(s), a1 = lithe_load32(s + 8 * bits);
        uint32_t a2 = lithe_load32(s + 16 * bits), a3 = lithe_load32(s + 24 * bits);
        for (const int32_t *group = out + 8; out != group; out++) {
            const int32_t sum = base - (int32_t)(a0 & mask) - f1 * (int32_t)(a1 & mask) -
                                f2 * (int32_t)(a2 & mask) - f3 * (int32_t)(a3 & mask);
            *out = sum - (sum >> 23) * LITHE_Q;
            a0 >>= bits, a1 >>= bits, a2 >>= bits, a3 >>= bits;
        }
    }
}

int32_t *lithe_schedule_narrow_row(lithe_job *job, const uint8_t *s1, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    lithe_w_chunk *sum = work->row.folded.sum;
    int32_t *factor = work->row.folded.quarter;
    lithe_zero(sum, sizeof(lithe_w));
    for (size_t j = 0; j < scheme->l; j++, s1 += lithe_s_bytes(scheme)) {
        lithe_entry_start(job, &work->side.sampler, row, j);
        for (size_t quarter = 0; quarter < 4; quarter++) {
            fold_secret(factor, s1, scheme->secret_format, quarter, &job->trail);
            lithe_ntt_quarter(factor, quarter, &job->trail);
            lithe_entry_mac(job, &work->side.sampler, &sum[2 * quarter], factor, 2);
        }
    }
    lithe_w_intt(&work->row, sum, &job->trail);
    return work->row.poly;
}
