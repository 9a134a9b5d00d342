/* Verification that keeps the transforms of z and c, and one row of w. */
#include "core/bounds.h"
#include "core/keys.h"
#include "schedule/cached/row.h"

typedef struct {
    lithe_verify_head head;
    lithe_row_work row;
    lithe_poly c_hat;
    lithe_poly z_hat[];
} layout;

LITHE_STATIC_ASSERT(verify_work, sizeof(layout) == LITHE_VERIFY_WORK_(0, 0, 0, 0, 0));

int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig) {
    lithe_reach(&job->trail);
    layout *work = job->work;
    for (size_t j = 0; j < job->scheme->l; j++) {
        if (!lithe_unpack_z(job->scheme, work->z_hat[j], sig, j, &job->trail)) {
            return 0;
        }
        lithe_ntt(work->z_hat[j], &job->trail);
    }
    return 1;
}

/* One factor of c * t1 must be residues, and one must carry 2^d. A prepared t1 does both. */
void lithe_schedule_verify_challenge(lithe_job *job) {
    layout *work = job->work;
    if (job->prepared != NULL) {
        lithe_transform_challenge(job->scheme, work->c_hat, &work->head.first.c, -1, &job->trail);
    } else {
        lithe_transform_challenge(job->scheme, work->c_hat, &work->head.first.c, -(1 << LITHE_D),
                                  &job->trail);
        lithe_to_residues(work->c_hat, LITHE_N, &job->trail);
    }
}

int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    layout *work = job->work;
    int32_t *spare = (int32_t *)work->row.entry;
    (void)sig;
    lithe_multiply_row(job, &work->row, row, work->z_hat);
    if (job->prepared != NULL) {
        lithe_mac(work->row.sum, lithe_prepared_vector(job, row), work->c_hat, &job->trail);
    } else {
        lithe_transform_packed(spare, job->key + lithe_t1_at(row), LITHE_T1_FORMAT, &job->trail);
        lithe_mac(work->row.sum, work->c_hat, spare, &job->trail);
    }
    lithe_intt(work->row.sum, &job->trail);
    return work->row.sum;
}
