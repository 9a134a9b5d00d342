/* What a schedule provides: the lattice arithmetic of each operation, in its own order of work.
 * The API checks the arguments, hashes the seeds and the message, counts attempts and wipes. */
#ifndef LITHE_SCHEDULE_H
#define LITHE_SCHEDULE_H

#include "core/message.h"
#include "schedule/workspace.h"

/* The state of one public call. */
typedef struct lithe_job {
    lithe_trail trail; /* first, so that one register addresses both the job and its trail */
    const lithe_scheme *scheme;
    const uint8_t *key; /* public or secret; either starts with rho */
    /* NULL, or the residues of a prepared key: A by rows, then the transforms of t1 * 2^13, or of
     * s1, s2 and t0. */
    const uint8_t *prepared;
    /* NULL, unless a schedule signs from a seed and `key` holds only rho. It then makes one packed
     * polynomial of the secret key. `index` counts through s1, s2 and t0, in that order. */
    const uint8_t *(*derive)(struct lithe_job *job, size_t index);
    void *work;        /* starts with a lithe_head, and holds no pointers */
    size_t work_bytes; /* for the API to wipe; 0 until it has accepted the workspace */
} lithe_job;

/* The state of a call that signs from a seed. */
typedef struct {
    lithe_job job;
    const uint8_t *seed;
} lithe_seed_job;

LITHE_INLINE lithe_head *lithe_head_of(const lithe_job *job) {
    return job->work;
}

/* Some calls take the workspace of a simpler call, and add their own memory after it. These two
 * return where that memory starts, for bytes and for a struct. `item` is the LITHE_SIZE_ of the
 * simpler workspace. */

LITHE_INLINE uint8_t *lithe_bytes_after(const lithe_job *job, int item) {
    return (uint8_t *)job->work + job->scheme->sizes[item];
}

LITHE_INLINE void *lithe_struct_after(const lithe_job *job, int item) {
    return (uint32_t *)job->work + job->scheme->sizes[item] / 4;
}

/* An entry of A in a prepared key. */
LITHE_INLINE const uint8_t *lithe_prepared_entry(lithe_job *job, size_t row, size_t column) {
    return job->prepared + (row * job->scheme->l + column) * LITHE_RESIDUE_BYTES;
}

/* One of the transforms that follow A in a prepared key. */
LITHE_INLINE const uint8_t *lithe_prepared_vector(lithe_job *job, size_t index) {
    return lithe_prepared_entry(job, job->scheme->k, index);
}

/* Key generation (Algorithm 6). */

/* All of it. Every schedule shares this, and supplies only the next function. */
void lithe_generate(lithe_job *job, uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Returns a row of A * s1 (line 5), at most 3q/4 in size, from packed s1. The caller asks for the
 * rows in order from 0. Between two calls it may change only the row and lithe_head.rounding. */
int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row);

/* The same in the least memory, LITHE_NARROW_WORK_. Between two calls the caller may change the row
 * and the first LITHE_NARROW_API_BYTES. It may read the byte after s1. */
int32_t *lithe_schedule_narrow_row(lithe_job *job, const uint8_t *s1, size_t row);

#define LITHE_NARROW_API_BYTES 360

/* Signing (Algorithm 7). */

/* Makes the job ready to sign with the key of its seed. If `with_tr` is set, it also leaves tr in
 * the place of mu. */
void lithe_schedule_open_seed(lithe_seed_job *seeded, int with_tr);

/* Lines 1 to 5, as far as the schedule keeps their results. s1 and s2 must be within eta. The
 * schedule may raise job->work_bytes up to `offered`. The attempts must then follow in order, each
 * of them once. */
void lithe_schedule_sign_begin(lithe_job *job, size_t offered);

/* Lines 11 to 30, for attempt 0, 1, ... Returns 1 with the signature in `sig`, or 0 with part of
 * a rejected one, which is secret. If `hints` follows c-tilde directly, z is tested and left out.
 */
int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, uint8_t *hints, size_t attempt);

LITHE_INLINE int lithe_has_z(const lithe_scheme *scheme, const uint8_t *sig, const uint8_t *hints) {
    return hints != sig + lithe_z_at(scheme, 0);
}

/* After an accepted attempt, packs one polynomial of its z in `out`. The caller asks for the
 * columns in order from 0. As many bytes as a signature has, from LITHE_SPENT_AT_ in the workspace,
 * are free for `out`. The schedule relies on nothing from there to the end of the workspace of
 * signing, but for a z that it has kept. Returns 0 after a fault. */
int lithe_schedule_sign_z(lithe_job *job, uint8_t *out, const uint8_t *c_tilde, size_t attempt,
                          size_t column);

/* Hardened signing repeats an attempt, and must not use the same faulty value both times. So it
 * first calls these, in this order. They check or recompute all that lithe_schedule_open_seed and
 * lithe_schedule_sign_begin have kept, and return 0 if they find a fault. */
int lithe_schedule_confirm_seed(lithe_seed_job *seeded);
int lithe_schedule_confirm_begin(lithe_job *job);

/* Verification (Algorithm 8). */

/* Lines 2 and 5, and the test of z. Returns 0 if z is too large. It leaves mu in place. */
int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig);

/* Tells the schedule that c is now in the lithe_verify_head. It may be repeated between rows. */
void lithe_schedule_verify_challenge(lithe_job *job);

/* Returns a row of A * z - c * t1 * 2^d (line 9), under q in size. The caller asks for the rows in
 * order from 0. */
int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row);

#endif
