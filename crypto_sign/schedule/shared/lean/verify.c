/* Verification in the memory of one polynomial. Three quarters of it accumulate a row of w, and
 * the last holds a quarter of the transform of z, straight from the signature. */
#include "core/bounds.h"
#include "schedule/shared/lean/scratch.h"

typedef struct {
    lithe_verify_head head;
    lithe_side side;
    lithe_row row;
} layout;

#define LAYOUT_BYTES(k, l, pk, sk, sig) LITHE_BYTES(layout, 1)
LITHE_ASSERT_WORK(VERIFY_WORK, ==, LAYOUT_BYTES);
LITHE_ASSERT_WORK(VERIFY_PREPARED_WORK, ==, LAYOUT_BYTES);
LITHE_STATIC_ASSERT(api_spares_the_row, LITHE_VERIFY_API_BYTES <= offsetof(layout, row));

int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig) {
    lithe_reach(&job->trail);
    return lithe_z_fits(job->scheme, sig, ((layout *)job->work)->row.poly, &job->trail);
}

void lithe_schedule_verify_challenge(lithe_job *job) {
    (void)job; /* c needs no preparing: each row reads its terms from the head */
}

int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    lithe_w_chunk *sum = work->row.folded.sum;
    int32_t *z = work->row.folded.quarter;
    lithe_zero(sum, sizeof(lithe_w));
    for (size_t j = 0; j < scheme->l; j++) {
        lithe_entry_start(job, &work->side.sampler, row, j);
        for (size_t quarter = 0; quarter < 4; quarter++) {
            lithe_fold(z, sig + lithe_z_at(scheme, j), scheme->mask_format, quarter, &job->trail);
            lithe_ntt_quarter(z, quarter, &job->trail);
            lithe_entry_mac(job, &work->side.sampler, &sum[2 * quarter], z, 2);
        }
    }
    lithe_wide_ct1(scheme, &work->row, &work->head.first.c, job->key + lithe_t1_at(row),
                   work->side.response.quarter, &job->trail);
    return work->row.poly;
}
