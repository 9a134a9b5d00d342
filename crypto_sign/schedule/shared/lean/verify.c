/* Verification of a signature that lies in memory. */
#include "schedule/shared/lean/verify.h"

#include "core/bounds.h"

typedef lithe_lean_verifier layout;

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
    lithe_zero(work->row.folded.sum, sizeof(lithe_w));
    for (size_t j = 0; j < scheme->l; j++) {
        lithe_add_entry(job, scheme, work, sig + lithe_z_at(scheme, j), row, j);
    }
    lithe_wide_ct1(scheme, &work->row, &work->head.first.c, job->key + lithe_t1_at(row),
                   work->side.response.quarter, &job->trail);
    return work->row.poly;
}
