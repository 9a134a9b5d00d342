/* Key generation with one row of t. s1 stays packed, and is transformed for each row. */
#include "core/keys.h"
#include "schedule/shared/lean/scratch.h"

typedef struct {
    lithe_lean_work lean;
    lithe_w sum;
} layout;

#define LAYOUT_BYTES(k, l, pk, sk, sig) LITHE_BYTES(layout, 1)
LITHE_ASSERT_WORK(KEYGEN_WORK, ==, LAYOUT_BYTES);

int32_t *lithe_lean_t(lithe_job *job, const uint8_t *s1, size_t row, lithe_w sum) {
    lithe_scratch *scratch = lithe_scratch_of(job);
    lithe_zero(sum, sizeof(lithe_w));
    for (size_t j = 0; j < job->scheme->l; j++, s1 += lithe_s_bytes(job->scheme)) {
        lithe_transform_packed(scratch->row.poly, s1, job->scheme->secret_format, &job->trail);
        lithe_entry_start(job, &scratch->side.sampler, row, j);
        lithe_entry_mac(job, &scratch->side.sampler, sum, scratch->row.poly, LITHE_CHUNKS);
    }
    lithe_w_intt(&scratch->row, sum, &job->trail);
    return scratch->row.poly;
}

int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row) {
    return lithe_lean_t(job, s1, row, ((layout *)job->work)->sum);
}
