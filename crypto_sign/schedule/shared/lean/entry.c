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

/* Returns the next chunk of the entry, as residues. */
LITHE_INLINE const void *next_chunk(lithe_job *job, lithe_sampler *sampler) {
    const size_t next = (size_t)sampler->next;
    if (job->prepared != NULL) {
        sampler->next += 4 * LITHE_CHUNK;
        return job->prepared + next;
    }
    /* Residues that were sampled beyond the last chunk start this one. They are hidden, so that
     * no compiler calls memcpy for them. */
    uint32_t *words = sampler->words;
    uint32_t *out = words;
    for (size_t left = next - LITHE_CHUNK; LITHE_SELDOM(left != 0); left--, out++) {
        *out = (uint32_t)lithe_hide((int32_t)out[LITHE_CHUNK]);
    }
    out = job->scheme->stream_sample(&sampler->stream.shake, out, words + LITHE_CHUNK, &job->trail);
    sampler->next = (uint32_t)(out - words);
    return words;
}

void lithe_entry_mac(lithe_job *job, lithe_sampler *sampler, lithe_w_chunk *w, const int32_t *b,
                     size_t chunks) {
    lithe_reach(&job->trail);
    for (const lithe_w_chunk *end = w + chunks; w != end; w++, b += LITHE_CHUNK) {
        lithe_w_mac(w, next_chunk(job, sampler), b, &job->trail);
    }
}
