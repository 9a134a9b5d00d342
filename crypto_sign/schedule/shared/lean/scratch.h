/* The scratch memory of the streamed and tiny schedules, and how A flows through it. */
#ifndef LITHE_SCHEDULE_SHARED_LEAN_SCRATCH_H
#define LITHE_SCHEDULE_SHARED_LEAN_SCRATCH_H

#include "core/product.h"
#include "core/sample.h"
#include "schedule/schedule.h"

/* Reads one entry of A, 32 coefficients at a time, from its seed or from a prepared key. */
typedef struct {
    lithe_stream stream;
    uint32_t next; /* the number of residues in `words`, or the next offset in a prepared key */
    uint32_t words[LITHE_CHUNK + LITHE_SURPLUS];
} lithe_sampler;

/* The memory beside the scratch polynomial. Each phase overwrites the others. */
typedef union {
    /* While an entry of A is multiplied. */
    lithe_sampler sampler;
    /* While one polynomial of y or of the key is sampled, or c is. */
    lithe_stream stream;
    /* While the high parts of w are hashed. */
    struct {
        lithe_shake hash;
        uint32_t padding; /* gives w1 an offset that a Cortex-M0 forms without a load */
        uint8_t w1[LITHE_W1_BYTES];
    } commitment;
    /* While the low parts of w are computed again. The high parts go here, and are not read. */
    uint8_t unused_w1[2 * LITHE_W1_BYTES];
    /* While r0, z and the hints are computed. The streamed schedule keeps c here, where `stream`
     * leaves it intact but `sampler` does not. */
    struct {
        int32_t quarter[LITHE_QUARTER]; /* scratch of the step at hand */
        lithe_challenge c;
    } response;
} lithe_side;

LITHE_STATIC_ASSERT(stream_spares_c, sizeof(lithe_stream) <= offsetof(lithe_side, response.c));

typedef struct {
    lithe_row row; /* "the scratch polynomial" */
    lithe_side side;
} lithe_scratch;

LITHE_STATIC_ASSERT(scratch_size, sizeof(lithe_scratch) == LITHE_SCRATCH_BYTES_);

/* The workspaces of key generation and signing start with this. One or more rows of w follow. */
typedef struct {
    lithe_seeds seeds;
    lithe_scratch scratch;
} lithe_lean_work;

LITHE_INLINE lithe_scratch *lithe_scratch_of(const lithe_job *job) {
    return &((lithe_lean_work *)job->work)->scratch;
}

/* Computes a row of A * s1 into the scratch polynomial, and returns that. It overwrites `sum` and
 * all the scratch memory. */
int32_t *lithe_lean_t(lithe_job *job, const uint8_t *s1, size_t row, lithe_w sum);

/* Starts reading an entry of A. */
void lithe_entry_start(lithe_job *job, lithe_sampler *sampler, size_t row, size_t column);

/* Returns the next chunk of the entry, as residues. */
LITHE_INLINE const void *lithe_entry_chunk(lithe_job *job, lithe_sampler *sampler) {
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

/* w += the next chunks of the entry times b. */
void lithe_entry_mac(lithe_job *job, lithe_sampler *sampler, lithe_w_chunk *w, const int32_t *b,
                     size_t chunks);

#endif
