/* Key generation that keeps the transform of s1, and one row of t. */
#include "core/keys.h"
#include "schedule/cached/row.h"

typedef struct {
    lithe_seeds seeds;
    lithe_row_work row;
    lithe_poly s1_hat[]; /* l */
} layout;

#define LAYOUT_BYTES(k, l, pk, sk, sig) (LITHE_BYTES(layout, 1) + LITHE_BYTES(lithe_poly, l))
LITHE_ASSERT_WORK(KEYGEN_WORK, ==, LAYOUT_BYTES);
LITHE_STATIC_ASSERT(narrow_api_spares_the_sum, LITHE_NARROW_API_BYTES <= offsetof(layout, row.sum));

int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    for (size_t j = 0; row == 0 && j < scheme->l; j++) {
        lithe_transform_packed(work->s1_hat[j], s1 + j * lithe_s_bytes(scheme),
                               scheme->secret_format, &job->trail);
    }
    lithe_multiply_row(job, &work->row, row, work->s1_hat);
    lithe_intt(work->row.sum, &job->trail);
    return work->row.sum;
}
