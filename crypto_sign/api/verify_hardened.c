/* Verification that no one skipped instruction can turn into a yes.
 *
 * It does not run twice. A forger needs every row of w to be free of the challenge, and a glitch
 * spoils one row, or one of the two times that the challenge is derived. Each test is then made in
 * two rounds, and each round that passes adds half of LITHE_VERIFIED to the result. */
#include "api/prepared.h"
#include "api/verifying.h"
#include "core/bounds.h"
#include "core/weak_keys.h"

#define FIRST_HALF (-0x1E96)
#define SECOND_HALF (LITHE_VERIFIED - FIRST_HALF - LITHE_ERR_FAULT)

typedef struct {
    lithe_job job;
    const uint8_t *sig;
    size_t sig_len;
} verifier;

LITHE_NOINLINE static int take_key(verifier *v, const uint8_t *key, size_t key_len) {
    lithe_job *job = &v->job;
    return key_len == job->scheme->sizes[LITHE_SIZE_PUBLIC_KEY]
               ? lithe_take_key(job, key, key_len, LITHE_SIZE_PUBLIC_KEY)
               : lithe_take_prepared_public(job, key, key_len);
}

LITHE_NOINLINE static int check_inputs(verifier *v) {
    lithe_job *job = &v->job;
    const size_t sound_rows = job->prepared != NULL && lithe_has_checksum(job)
                                  ? lithe_header_of(job)->sound_rows
                                  : lithe_sound_rows(job->scheme, job->key, &job->trail);
    return sound_rows != job->scheme->k ? LITHE_ERR_KEY
                                        : lithe_check_encoding(v->job.scheme, v->sig, v->sig_len);
}

/* Each row is a call of its own, so that no spoilt register serves them all. */
LITHE_NOINLINE static void add_row(verifier *v, size_t row) {
    if (row == 0 || row + 1 == v->job.scheme->k) {
        lithe_verify_challenge(&v->job);
    }
    lithe_verify_row(&v->job, v->sig, row);
}

/* The sponge's place in its block differs for each number of rows, and without mu. */
LITHE_NOINLINE static int has_every_row(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    size_t place = LITHE_MU_BYTES + (size_t)scheme->k * (LITHE_N / 8) * scheme->w1_bits;
    while (place >= LITHE_SHAKE256) {
        place -= LITHE_SHAKE256;
    }
    return ((const lithe_verify_head *)job->work)->hash.used == place;
}

/* mu is shorter than a block, so the sponge holds it as it is. */
LITHE_NOINLINE static int has_mu(lithe_job *job, const uint8_t *mu) {
    lithe_verify_work *work = job->work;
    uint32_t *words = work->spare.shake.state;
    uint32_t difference = 0;
    lithe_keccak_read_lanes(work->head.hash.state, 0, words, LITHE_MU_BYTES / 8);
    for (size_t i = 0; i < LITHE_MU_BYTES / 4; i++) {
        difference |= words[i] ^ lithe_load32(mu + 4 * i);
    }
    return difference == 0;
}

LITHE_NOINLINE static int first_round(verifier *v, const uint8_t *mu) {
    lithe_job *job = &v->job;
    lithe_verify_work *work = job->work;
    if (!lithe_schedule_verify_begin(job, v->sig)) {
        return LITHE_ERR_SIGNATURE;
    }
    lithe_verify_start(job, v->sig, mu);
    if (!has_mu(job, mu)) {
        return LITHE_ERR_FAULT;
    }
    for (size_t i = 0; i < job->scheme->k; i++) {
        add_row(v, i);
    }
    work->spare.shake = work->head.hash;
    return lithe_verify_differs(job, &work->spare.shake) ? LITHE_ERR_SIGNATURE : LITHE_OK;
}

LITHE_NOINLINE static int second_round(verifier *v) {
    lithe_job *job = &v->job;
    lithe_verify_work *work = job->work;
    return check_inputs(v) == LITHE_OK && has_every_row(job) &&
                   lithe_z_fits(job->scheme, v->sig, work->spare.poly, &job->trail) &&
                   !lithe_verify_differs(job, &work->head.hash)
               ? LITHE_OK
               : LITHE_ERR_FAULT;
}

LITHE_PUBLIC int lithe_verify_hardened(const lithe_scheme *scheme, const uint8_t *sig,
                                       size_t sig_len, const uint8_t *mu, size_t mu_len,
                                       const uint8_t *key, size_t key_len, void *work,
                                       size_t work_len) {
    volatile int result = LITHE_ERR_FAULT;
    verifier v = {.sig = sig, .sig_len = sig_len};
    int error = lithe_begin(&v.job, scheme, work, work_len, LITHE_SIZE_VERIFY_WORK);
    if (error == LITHE_OK) {
        error = take_key(&v, key, key_len);
    }
    if (error == LITHE_OK) {
        error = lithe_check_mu(mu, mu_len);
    }
    if (error == LITHE_OK) {
        error = check_inputs(&v);
    }
    if (error == LITHE_OK) {
        error = first_round(&v, mu);
    }
    if (error == LITHE_OK) {
        result += FIRST_HALF;
        error = second_round(&v);
    }
    if (error == LITHE_OK) {
        result += SECOND_HALF;
    }
    lithe_verify_end(&v.job);
    return error == LITHE_OK ? result : error;
}
