/* Signing that holds one row of w, and so computes w twice: once to hash its high parts, and
 * again for its low parts. Bos, Renes and Sprenkels describe the trade. */
#include "schedule/shared/lean/response.h"
#include "schedule/shared/lean/seed.h"

typedef struct {
    union {
        /* While a row of w is computed, and all through the second pass. */
        struct {
            lithe_lean_work lean;
            lithe_w w;
        } row;
        /* While the first pass hashes a row. The row is widened to 32 bits over the sampler and
         * itself, and not into the scratch polynomial, whose transform of y serves the next row. */
        struct {
            lithe_seeds seeds;
            lithe_poly y_hat;
            lithe_poly w;
            uint8_t w1[LITHE_W1_BYTES];
        } grown;
    } as;
    union {
        lithe_shake hash;  /* in the first pass */
        lithe_challenge c; /* after it */
    } pass;
} layout;

#define LAYOUT_BYTES(k, l, pk, sk, sig) LITHE_BYTES(layout, 1)
LITHE_ASSERT_WORK(SIGN_WORK, ==, LAYOUT_BYTES);
LITHE_ASSERT_WORK(SIGN_PREPARED_WORK, ==, LAYOUT_BYTES);

/* Widening a row must not overwrite a chunk that is still to be read. */
LITHE_STATIC_ASSERT(growth_stays_behind_w, sizeof(lithe_poly) <= sizeof(lithe_side) +
                                                                     sizeof(lithe_w) -
                                                                     sizeof(lithe_w_chunk));

/* The one row of w is never idle, so signing from a seed brings a second. */
LITHE_INLINE lithe_borrowed_row *second_row(lithe_job *job) {
    return (lithe_borrowed_row *)&lithe_seed_work_of(job)->room;
}

LITHE_STATIC_ASSERT(room_holds_a_row, LITHE_SEED_ROOM_BYTES_ == sizeof(lithe_borrowed_row));

lithe_borrowed_row *lithe_idle_row(lithe_job *job, size_t row) {
    (void)row;
    return second_row(job);
}

/* Where a pass keeps row `row` of w, if it computes `rows` (1 or 2) at a time. Signing from a seed
 * does not need its second row until the second pass. So its first pass takes two rows at a time,
 * and samples y half as often. */
LITHE_INLINE lithe_w_chunk *place(lithe_job *job, size_t row, size_t rows) {
    return (row & (rows - 1)) == 0 ? ((layout *)job->work)->as.row.w : second_row(job)->sum;
}

/* Computes `rows` rows of A * y from row `first` on, as transforms. Every other call takes the
 * columns backwards, and so starts with the polynomial of y that the call before it ended with. If
 * `kept` is set, that is still in the scratch polynomial, and is not sampled again. */
LITHE_INLINE void multiply(lithe_job *job, size_t attempt, size_t first, size_t rows, int kept) {
    lithe_scratch *scratch = &((layout *)job->work)->as.row.lean.scratch;
    for (size_t n = 0; n < job->scheme->l; n++) {
        const size_t column = (first & rows) == 0 ? n : (size_t)job->scheme->l - 1 - n;
        if (n > 0 || !kept) {
            lithe_lean_mask(job, attempt, column);
        }
        for (size_t row = first; row < first + rows; row++) {
            lithe_w_chunk *w = place(job, row, rows);
            if (n == 0) {
                lithe_zero(w, sizeof(lithe_w));
            }
            lithe_entry_start(job, &scratch->side.sampler, row, column);
            lithe_entry_mac(job, &scratch->side.sampler, w, scratch->row.poly, LITHE_CHUNKS);
        }
    }
}

/* The first pass: hashes the high parts of w into c-tilde, and samples c from that. */
LITHE_NOINLINE static void commit(lithe_job *job, uint8_t *sig, size_t attempt) {
    layout *work = job->work;
    const size_t rows = job->derive != NULL ? 2 : 1; /* k is even */
    lithe_commitment_start(&work->pass.hash, work->as.row.lean.seeds.mu, &job->trail);
    for (size_t i = 0; i < job->scheme->k; i++) {
        if ((i & (rows - 1)) == 0) {
            multiply(job, attempt, i, rows, i > 0);
        }
        for (size_t n = 0; n < LITHE_CHUNKS; n++) {
            lithe_w_load(work->as.grown.w + n * LITHE_CHUNK, place(job, i, rows) + n, 1,
                         &job->trail);
        }
        lithe_intt_compact(work->as.grown.w, &job->trail);
        lithe_commitment_add(job->scheme, &work->pass.hash, work->as.grown.w, work->as.grown.w1,
                             &job->trail);
    }
    lithe_commitment_finish(job->scheme, &work->pass.hash, sig, &job->trail);
    lithe_sample_challenge(job->scheme, &work->as.row.lean.scratch.side.stream.shake, &work->pass.c,
                           sig, &job->trail);
}

/* One row of the second pass: computes it again, and keeps its scaled low parts. */
LITHE_NOINLINE static void recompute(lithe_job *job, size_t attempt, size_t row) {
    layout *work = job->work;
    lithe_scratch *scratch = &work->as.row.lean.scratch;
    multiply(job, attempt, row, 1, 0);
    lithe_w_intt(&scratch->row, work->as.row.w, &job->trail);
    lithe_split(scratch->side.unused_w1, scratch->row.poly, LITHE_N, job->scheme->w1_bits,
                &job->trail);
    lithe_w_store(work->as.row.w, scratch->row.poly, LITHE_CHUNKS, &job->trail);
}

LITHE_NOINLINE int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, uint8_t *hints,
                                               size_t attempt) {
    layout *work = job->work;
    const lithe_challenge *c = &work->pass.c;
    commit(job, sig, attempt);
    /* z goes first, because it does not need w. */
    if (!lithe_lean_all_z(job, c, sig, hints, attempt)) {
        return 0;
    }
    for (size_t i = 0; i < job->scheme->k; i++) {
        recompute(job, attempt, i);
        if (!lithe_lean_low(job, c, work->as.row.w, lithe_lean_find_or_make_s2(job, i))) {
            return 0;
        }
        lithe_lean_ct0(job, c, lithe_lean_find_or_make_t0(job, i));
        if (!lithe_lean_hint(job, hints, work->as.row.w, i)) {
            return 0;
        }
    }
    return 1;
}
