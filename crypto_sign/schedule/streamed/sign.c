/* Signing that holds only w, after Bos, Renes and Sprenkels. A and y come from their seeds each
 * time that they are needed, and the secret key stays packed. With schedule/elastic/, step 1 also
 * uses what room the workspace has to spare.
 *
 * One attempt is the six steps below, in order. Line numbers are those of FIPS 204, Algorithm 7.
 * The arithmetic on single polynomials is shared with the tiny schedule, as lithe_lean_*. */
#include "lithe_room.h"
#include "schedule/shared/lean/response.h"
#include "schedule/shared/lean/seed.h"

typedef union {
    /* A transform after step 1, scaled low parts after step 2, and r0 after step 4. */
    lithe_w live;
    /* Once step 6 has made the row's hints, signing from a seed borrows its memory. */
    lithe_borrowed_row spent;
} row_of_w;

typedef struct {
    lithe_lean_work lean;
    row_of_w w[]; /* k */
} layout;

#define LAYOUT_BYTES(k, l, pk, sk, sig) (LITHE_BYTES(layout, 1) + LITHE_BYTES(row_of_w, k))
LITHE_ASSERT_WORK(SIGN_WORK, ==, LAYOUT_BYTES);
LITHE_ASSERT_WORK(SIGN_PREPARED_WORK, ==, LAYOUT_BYTES);

/* Step 1, lines 11 and 12: w = A * y. It goes by columns, so that each polynomial of y is
 * transformed once. */
LITHE_INLINE void multiply(lithe_job *job, size_t attempt) {
    layout *work = job->work;
    lithe_sampler *sampler = &work->lean.scratch.side.sampler;
    lithe_zero(work->w, job->scheme->k * sizeof(row_of_w));
    for (size_t j = 0; j < job->scheme->l; j++) {
        lithe_lean_mask(job, attempt, j);
        for (size_t i = 0; i < job->scheme->k; i++) {
            lithe_entry_start(job, sampler, i, j);
            lithe_entry_mac(job, sampler, work->w[i].live, work->lean.scratch.row.poly,
                            LITHE_CHUNKS);
        }
    }
}

/* Step 2, lines 13 to 15: hashes the high parts of w into c-tilde, which starts the signature, and
 * keeps the low parts. */
LITHE_INLINE void commit(lithe_job *job, uint8_t *sig) {
    layout *work = job->work;
    lithe_side *side = &work->lean.scratch.side;
    lithe_shake *hash = &side->commitment.hash;
    int32_t *poly = work->lean.scratch.row.poly;
    lithe_commitment_start(hash, work->lean.seeds.mu, &job->trail);
    for (size_t i = 0; i < job->scheme->k; i++) {
        lithe_w_intt(&work->lean.scratch.row, work->w[i].live, &job->trail);
        lithe_commitment_add(job->scheme, hash, poly, side->commitment.w1, &job->trail);
        lithe_w_store(work->w[i].live, poly, LITHE_CHUNKS, &job->trail);
    }
    lithe_commitment_finish(job->scheme, hash, sig, &job->trail);
}

/* Step 3, line 16: samples c from c-tilde. */
LITHE_INLINE void challenge(lithe_job *job, const uint8_t *sig) {
    lithe_side *side = &lithe_scratch_of(job)->side;
    lithe_sample_challenge(job->scheme, &side->stream.shake, &side->response.c, sig, &job->trail);
}

LITHE_NOINLINE int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, uint8_t *hints,
                                               size_t attempt) {
    layout *work = job->work;
    const lithe_challenge *c = &work->lean.scratch.side.response.c;
    if (!lithe_multiply_in_room(job, (lithe_w *)work->w, attempt)) {
        multiply(job, attempt);
    }
    commit(job, sig);
    challenge(job, sig);

    /* Step 4, lines 19, 21 and 23: tests r0, the low parts of w - c * s2. It comes before z,
     * because it fails more often and does not need y again. */
    for (size_t i = 0; i < job->scheme->k; i++) {
        if (!lithe_lean_low(job, c, work->w[i].live, lithe_lean_find_or_make_s2(job, i))) {
            return 0;
        }
    }

    /* Step 5, lines 18, 20 and 23: tests z = y + c * s1, and packs it in the signature. */
    if (!lithe_lean_all_z(job, c, sig, hints, attempt)) {
        return 0;
    }

    /* Step 6, lines 25 to 28: tests c * t0, and packs the hints in the signature. */
    for (size_t i = 0; i < job->scheme->k; i++) {
        const uint8_t *t0 = lithe_lean_find_or_make_t0(job, i);
        if (job->derive != NULL) {
            challenge(job, sig); /* making t0 from a seed has overwritten c */
        }
        lithe_lean_ct0(job, c, t0);
        if (!lithe_lean_hint(job, hints, work->w[i].live, i)) {
            return 0;
        }
    }
    return 1;
}

/* Signing from a seed makes each row of t0 in the row of w before it. Row 0 has none. */
lithe_borrowed_row *lithe_idle_row(lithe_job *job, size_t row) {
    return row == 0 ? NULL : &((layout *)job->work)->w[row - 1].spent;
}

LITHE_STATIC_ASSERT(opening_lends_row_0, offsetof(layout, w) == offsetof(lithe_seed_opening, lent));
