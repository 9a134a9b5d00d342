/* What a schedule provides: the lattice arithmetic of each operation, in its own order of work.
 * The API checks the arguments, hashes the seeds and the message, counts attempts and wipes. */
#ifndef LITHE_SCHEDULE_H
#define LITHE_SCHEDULE_H

#include "core/challenge.h"
#include "core/message.h"

typedef struct lithe_job {
    lithe_trail trail; /* first, so that one register holds both addresses */
    const lithe_scheme *scheme;
    const uint8_t *key; /* public or secret; either opens with rho */
    /* NULL, or the residues of a prepared key: A by rows, then the transforms of t1 * 2^13, or of
     * s1, s2 and t0. */
    const uint8_t *prepared;
    /* NULL, unless `key` is rho alone. Returns packed polynomial `index` of s1, s2 and t0 together.
     */
    const uint8_t *(*derive)(struct lithe_job *job, size_t index);
    void *work;        /* opens with lithe_seeds, and holds no pointers */
    size_t work_bytes; /* for the API to wipe; 0 until it has accepted the workspace */
} lithe_job;

typedef struct {
    lithe_job job;
    const uint8_t *seed;
} lithe_seed_job;

/* The start of every workspace, before and after the schedule has it. */
typedef struct {
    lithe_seeds seeds;
    lithe_stream stream;
} lithe_head;

/* The start of the workspace of verification. The 272 bytes after it are the API's too,
 * between its calls to the schedule. */
typedef struct {
    union {
        uint8_t mu[LITHE_MU_BYTES];
        lithe_challenge c; /* once mu is absorbed */
    } first;
    uint8_t c_tilde[LITHE_MAX_COMMITMENT_BYTES];
    lithe_shake hash; /* of mu and w1 */
} lithe_verify_head;

/* The seeds are free while t is computed, and lend their memory. */
LITHE_INLINE int32_t *lithe_spare_chunk(lithe_job *job) {
    return job->work;
}

LITHE_INLINE const uint8_t *lithe_prepared_entry(lithe_job *job, size_t row, size_t column) {
    return job->prepared + (row * job->scheme->l + column) * LITHE_RESIDUE_BYTES;
}

/* Transform number `index` after A. */
LITHE_INLINE const uint8_t *lithe_prepared_vector(lithe_job *job, size_t index) {
    return lithe_prepared_entry(job, job->scheme->k, index);
}

/* Key generation, in every schedule. */
void lithe_generate(lithe_job *job, uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Returns a row of A * s1 (Algorithm 6, line 5), at most 3q/4 in size, from packed s1. Rows are
 * asked for in order from 0. Between them, only the seeds and the last row may be changed. */
int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row);

/* Makes the job ready to sign with the key of its seed. `with_tr` asks for tr, in seeds.mu. */
void lithe_schedule_open_seed(lithe_seed_job *seeded, int with_tr);

/* Algorithm 7, lines 1 to 5, or as much of them as is kept. s1 and s2 are within eta. */
void lithe_schedule_sign_begin(lithe_job *job);

/* Lines 11 to 30, for attempt 0, 1, ... Returns 1 with the signature in `sig`, or 0 with part of
 * a rejected one, which is secret. */
int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, size_t attempt);

/* For hardened signing, which must not use one faulty value twice. Each makes again, or checks,
 * all that lithe_schedule_open_seed or lithe_schedule_sign_begin has kept, and returns 0 if it
 * finds a fault. They are called in this order, before an attempt. */
int lithe_schedule_confirm_seed(lithe_seed_job *seeded);
int lithe_schedule_confirm_begin(lithe_job *job);

/* Whether row `row` of A * s1, which it overwrites, agrees with the key's s2 and t0. */
int lithe_matches_t0(lithe_job *job, int32_t *t, size_t row, int32_t *spare);

/* Algorithm 8, lines 2 and 5, and the test of z. Returns 0 if z is too large. It keeps mu. */
int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig);

/* Takes c from the head of the workspace. It may be called again between rows. */
void lithe_schedule_verify_challenge(lithe_job *job);

/* Returns a row of A * z - c * t1 * 2^d (line 9), under q in size. Rows are asked for in order. */
int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row);

#endif
