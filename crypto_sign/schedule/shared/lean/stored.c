/* Verifying from storage, with one polynomial of z in memory at a time.
 *
 * Each row reads z and the hints again, and whoever could show each row another z could forge. So
 * every piece goes into a chain of hashes before it is used, and each row must end with the digest
 * of the first. A digest is as long as c-tilde, and so as hard to collide. */
#include "schedule/stored.h"

#include "core/hints.h"
#include "core/keys.h"
#include "core/wipe.h"
#include "schedule/shared/lean/verify.h"

typedef struct {
    uint8_t rho[LITHE_PUBLIC_SEED_BYTES];
    uint8_t first[LITHE_MAX_COMMITMENT_BYTES]; /* the digest of row 0 */
    uint8_t chain[LITHE_MAX_COMMITMENT_BYTES];
    uint8_t piece[LITHE_MAX_Z_BYTES]; /* a polynomial of z or t1, or the hints */
} extra_work;

#define WITH_EXTRA(k, l, pk, sk, sig)                                                              \
    (LITHE_BYTES(lithe_lean_verifier, 1) + LITHE_BYTES(lithe_shake, 1) + LITHE_BYTES(extra_work, 1))
LITHE_ASSERT_WORK(VERIFY_FROM_WORK, ==, WITH_EXTRA);

int lithe_schedule_stored_begin(lithe_stored_job *stored) {
    extra_work *extra = lithe_stored_work(&stored->job);
    stored->job.key = extra->rho;
    return lithe_read_key(stored, 0, extra->rho, sizeof extra->rho);
}

/* Reads a piece of the signature, and adds it to the chain. */
LITHE_NOINLINE static int read_piece(lithe_stored_job *stored, size_t offset, size_t length) {
    lithe_job *job = &stored->job;
    extra_work *extra = lithe_stored_work(job);
    lithe_shake *hash = &((lithe_lean_verifier *)job->work)->side.stream.shake;
    const int error = lithe_source_read(job, stored->sig, offset, extra->piece, length);
    if (error == LITHE_OK) {
        lithe_shake_start(hash, LITHE_SHAKE256, &job->trail);
        lithe_shake_absorb(hash, extra->chain, job->scheme->commitment_bytes, &job->trail);
        lithe_shake_absorb(hash, extra->piece, length, &job->trail);
        lithe_shake_finish(hash, &job->trail);
        lithe_shake_squeeze(hash, extra->chain, job->scheme->commitment_bytes, &job->trail);
    }
    return error;
}

/* The row's sum = A * z. The chain extends the test of z to the rows that do not make it. */
LITHE_INLINE int multiply(lithe_stored_job *stored, size_t row) {
    lithe_job *job = &stored->job;
    const lithe_scheme *scheme = job->scheme;
    lithe_lean_verifier *work = job->work;
    extra_work *extra = lithe_stored_work(job);
    lithe_zero(work->row.folded.sum, sizeof(lithe_w));
    lithe_zero(extra->chain, sizeof extra->chain);
    for (size_t j = 0; j < scheme->l; j++) {
        const int error = read_piece(stored, lithe_z_at(scheme, j), lithe_z_bytes(scheme));
        if (error != LITHE_OK) {
            return error;
        }
        if ((row == 0 || row + 1 == scheme->k) && !lithe_stored_z_fits(job, extra->piece)) {
            return LITHE_ERR_SIGNATURE;
        }
        lithe_add_entry(job, scheme, work, extra->piece, row, j);
    }
    return LITHE_OK;
}

int lithe_schedule_stored_row(lithe_stored_job *stored, int32_t **w, size_t row) {
    lithe_job *job = &stored->job;
    lithe_lean_verifier *work = job->work;
    extra_work *extra = lithe_stored_work(job);
    *w = work->row.poly;
    int error = multiply(stored, row);
    if (error == LITHE_OK) {
        error = lithe_read_key(stored, lithe_t1_at(row), extra->piece, LITHE_T1_BYTES);
    }
    if (error == LITHE_OK) {
        lithe_wide_ct1(job->scheme, &work->row, &work->head.first.c, extra->piece,
                       work->side.response.quarter, &job->trail);
        error = read_piece(stored, lithe_hints_at(job->scheme), job->scheme->hint_bytes);
    }
    if (error != LITHE_OK) {
        return error;
    }
    if (row == 0) {
        lithe_copy(extra->first, extra->chain, sizeof extra->first);
    }
    if (lithe_differ(extra->first, extra->chain, sizeof extra->chain, &job->trail) ||
        !lithe_hints_valid(job->scheme, extra->piece)) {
        return LITHE_ERR_SIGNATURE;
    }
    lithe_use_hints(job->scheme, extra->piece, row, work->row.poly, &job->trail);
    return LITHE_OK;
}
