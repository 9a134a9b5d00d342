/* Verification that cannot be made to accept by skipping any one instruction.
 *
 * It does not run twice. To forge, one needs all rows of w to be independent of the challenge, and
 * a glitch in the arithmetic spoils only one row. So only what all rows share is checked, or is
 * computed twice. Each test that can refuse a signature is made in two rounds. Each round adds its
 * part to the result, and only both parts together give LITHE_VERIFIED.
 *
 * No Keccak permutation is repeated. A skip within one gives another hash of the same input, which
 * a forger can control no better than the right one. But what goes into a sponge, and what is read
 * from it, are checked. */
#include "api/prepared.h"
#include "api/verifying_from.h"
#include "core/bounds.h"
#include "core/weak_keys.h"

/* The first part is any negative number, so that one round alone still gives an error. */
#define FIRST_PART (-0x1E96)
#define SECOND_PART (LITHE_VERIFIED - FIRST_PART - LITHE_ERR_FAULT)

typedef struct {
    lithe_job job;
    const uint8_t *sig;
    size_t sig_len;
    /* mu is hashed through an argument and checked through this, so one bad copy cannot do both. */
    const uint8_t *volatile mu;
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

/* Each row is a call of its own, so that one corrupted register cannot affect them all. The last
 * row takes the challenge again, so that one fault in its transform cannot either. */
LITHE_NOINLINE static void add_row(verifier *v, size_t row) {
    if (row == 0 || row + 1 == v->job.scheme->k) {
        lithe_schedule_verify_challenge(&v->job);
    }
    lithe_verify_row(&v->job, v->sig, row);
}

/* Whether the hash has absorbed mu and all k rows. Its position within a block would differ if mu
 * or any rows had been skipped. */
LITHE_NOINLINE static int has_every_row(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    size_t place = LITHE_MU_BYTES + (size_t)scheme->k * (LITHE_N / 8) * scheme->w1_bits;
    while (place >= LITHE_SHAKE256) {
        place -= LITHE_SHAKE256;
    }
    return ((const lithe_verify_head *)job->work)->hash.used == place;
}

/* Whether a fresh sponge has absorbed `input`, of at most 64 bytes. That is less than a block, so
 * it still lies in the state unchanged. */
LITHE_NOINLINE static int has_input(lithe_job *job, const lithe_shake *shake, const uint8_t *input,
                                    size_t length) {
    uint32_t *words = ((lithe_verify_work *)job->work)->spare.first_round.copy.lanes;
    uint32_t difference = 0;
    lithe_keccak_read_lanes(shake->state, 0, words, length / 8);
    for (size_t i = 0; i < length / 4; i++) {
        difference |= words[i] ^ lithe_load32(input + 4 * i);
    }
    return difference == 0;
}

/* Samples c twice from one block of the sponge, and compares. Sampling needs a second block, and so
 * fails here, with a chance under 2^-80. */
LITHE_NOINLINE static int has_challenge(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    lithe_verify_work *work = job->work;
    lithe_shake *shake = &work->spare.first_round.shake;
    lithe_challenge *c = &work->head.first.c;
    lithe_challenge *again = &work->spare.first_round.copy.c;
    lithe_start_challenge(scheme, shake, work->head.c_tilde, &job->trail);
    if (!has_input(job, shake, work->head.c_tilde, scheme->commitment_bytes)) {
        return 0;
    }
    lithe_read_challenge(scheme, shake, c, &job->trail);
    shake->used = 0;
    lithe_read_challenge(scheme, shake, again, &job->trail);
    /* The comparison takes whole words, and so leaves out up to three terms of c. The other terms
     * are enough to bind c to c-tilde. */
    const size_t length = offsetof(lithe_challenge, positions) + (size_t)scheme->tau / 4 * 4;
    return !lithe_differ((const uint8_t *)again, (const uint8_t *)c, length, &job->trail);
}

/* Reads a finished hash from its start, and compares it. */
LITHE_INLINE int has_output(lithe_job *job, lithe_shake *hash, const uint8_t *expected,
                            size_t length, uint32_t *spare) {
    lithe_shake_read(hash, spare, length / 8, &job->trail);
    hash->used = 0;
    return !lithe_differ((const uint8_t *)spare, expected, length, &job->trail);
}

LITHE_INLINE int has_c_tilde(lithe_job *job, uint32_t *spare) {
    lithe_verify_head *head = job->work;
    return has_output(job, &head->hash, head->c_tilde, job->scheme->commitment_bytes, spare);
}

LITHE_NOINLINE static int first_round(verifier *v, const uint8_t *mu) {
    lithe_job *job = &v->job;
    lithe_verify_work *work = job->work;
    if (!lithe_schedule_verify_begin(job, v->sig)) {
        return LITHE_ERR_SIGNATURE;
    }
    lithe_verify_start(job, v->sig, mu);
    if (!has_input(job, &work->head.hash, v->mu, LITHE_MU_BYTES) || !has_challenge(job)) {
        return LITHE_ERR_FAULT;
    }
    for (size_t i = 0; i < job->scheme->k; i++) {
        add_row(v, i);
    }
    if (!has_every_row(job)) {
        return LITHE_ERR_FAULT;
    }
    lithe_shake_finish(&work->head.hash, &job->trail);
    return has_c_tilde(job, work->spare.first_round.copy.lanes) ? LITHE_OK : LITHE_ERR_SIGNATURE;
}

LITHE_NOINLINE static int second_round(verifier *v) {
    lithe_job *job = &v->job;
    lithe_verify_work *work = job->work;
    return check_inputs(v) == LITHE_OK && has_c_tilde(job, work->spare.second_round.lanes) &&
                   lithe_z_fits(job->scheme, v->sig, work->spare.second_round.z, &job->trail)
               ? LITHE_OK
               : LITHE_ERR_FAULT;
}

LITHE_PUBLIC int lithe_verify_hardened(const lithe_scheme *scheme, const uint8_t *sig,
                                       size_t sig_len, const uint8_t *mu, size_t mu_len,
                                       const uint8_t *key, size_t key_len, void *work,
                                       size_t work_len) {
    volatile int result = LITHE_ERR_FAULT;
    verifier v = {.sig = sig, .sig_len = sig_len, .mu = mu};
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
        result += FIRST_PART;
        error = second_round(&v);
    }
    if (error == LITHE_OK) {
        result += SECOND_PART;
    }
    lithe_verify_end(&v.job);
    return error == LITHE_OK ? result : error;
}

/* The same from sources. Whoever supplies the signature supplies the key too, so the test against
 * tr is made in both rounds. */

/* A real key has more words than this of all 0x00, or of all 0xFF, with a chance under 2^-94. */
#define MOST_BLANK_WORDS 3U

typedef struct {
    lithe_stored_job stored;
    const uint8_t *volatile mu;
    const uint8_t *volatile tr;
} source_verifier;

LITHE_NOINLINE static int add_stored_row(source_verifier *v, size_t row) {
    if (row == 0 || row + 1 == v->stored.job.scheme->k) {
        lithe_schedule_verify_challenge(&v->stored.job);
    }
    return lithe_verify_stored_row(&v->stored, row);
}

LITHE_NOINLINE static int read_sources(source_verifier *v, const uint8_t *mu) {
    lithe_job *job = &v->stored.job;
    lithe_verify_work *work = job->work;
    int error = lithe_open_sources(&v->stored);
    if (error != LITHE_OK) {
        return error;
    }
    lithe_verify_start(job, work->spare.c_tilde, mu);
    if (!has_input(job, &work->head.hash, v->mu, LITHE_MU_BYTES) || !has_challenge(job)) {
        return LITHE_ERR_FAULT;
    }
    for (size_t i = 0; i < job->scheme->k && error == LITHE_OK; i++) {
        error = add_stored_row(v, i);
    }
    if (error == LITHE_OK && !has_every_row(job)) {
        error = LITHE_ERR_FAULT;
    }
    if (error == LITHE_OK) {
        lithe_shake_finish(&work->head.hash, &job->trail);
        lithe_shake_finish(lithe_key_hash(job), &job->trail);
    }
    return error;
}

/* Each round is one call of this. */
LITHE_NOINLINE static int compare_hashes(source_verifier *v) {
    lithe_job *job = &v->stored.job;
    uint32_t *spare = ((lithe_verify_work *)job->work)->spare.second_round.lanes;
    const size_t words = job->scheme->sizes[LITHE_SIZE_PUBLIC_KEY] / 4;
    if (words - lithe_not_zeros(&v->stored) > MOST_BLANK_WORDS ||
        words - lithe_not_ones(&v->stored) > MOST_BLANK_WORDS ||
        !has_output(job, lithe_key_hash(job), v->tr, job->scheme->tr_bytes, spare)) {
        return LITHE_ERR_KEY;
    }
    return has_c_tilde(job, spare) ? LITHE_OK : LITHE_ERR_SIGNATURE;
}

LITHE_PUBLIC int lithe_verify_from_hardened(const lithe_scheme *scheme, const lithe_source *sig,
                                            const uint8_t *mu, size_t mu_len,
                                            const lithe_source *pk, const uint8_t *tr,
                                            size_t tr_len, void *work, size_t work_len) {
    volatile int result = LITHE_ERR_FAULT;
    source_verifier v = {.stored = {.sig = sig, .pk = pk}, .mu = mu, .tr = tr};
    int error = lithe_begin_from(&v.stored, scheme, tr, tr_len, work, work_len);
    if (error == LITHE_OK) {
        error = lithe_check_mu(mu, mu_len);
    }
    if (error == LITHE_OK) {
        error = read_sources(&v, mu);
    }
    if (error == LITHE_OK) {
        error = compare_hashes(&v);
    }
    if (error == LITHE_OK) {
        result += FIRST_PART;
        error = compare_hashes(&v);
    }
    if (error == LITHE_OK) {
        result += SECOND_PART;
    }
    lithe_verify_end(&v.stored.job);
    return error == LITHE_OK ? result : error;
}
