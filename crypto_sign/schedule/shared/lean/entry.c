/* Entries of A, from their seed or from a prepared key. */
#include "schedule/shared/lean/scratch.h"

void lithe_entry_start(lithe_job *job, lithe_sampler *sampler, size_t row, size_t column) {
    if (job->prepared != NULL) {
        sampler->next = (uint32_t)(lithe_prepared_entry(job, row, column) - job->prepared);
        return;
    }
    sampler->next = LITHE_CHUNK; /* one used chunk, and so no residues to carry over */
    lithe_matrix_start(job->scheme, &sampler->stream, job->key, row, column, &job->trail);
}

void lithe_entry_mac(lithe_job *job, lithe_sampler *sampler, lithe_w_chunk *w, const int32_t *b,
                     size_t chunks) {
    lithe_reach(&job->trail);
    for (const lithe_w_chunk *end = w + chunks; w != end; w++, b += LITHE_CHUNK) {
        lithe_w_mac(w, lithe_entry_chunk(job, sampler), b, &job->trail);
    }
}
