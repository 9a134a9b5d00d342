/* Signing with no buffer for the signature. The attempts keep only c-tilde and the hints. Once one
 * is accepted, the schedule makes its z again, a polynomial at a time. */
#include "api/signing.h"
#include "core/checksum.h"
#include "schedule/callbacks.h"

/* A signature without its z. It lies on the stack, so that the workspace is that of lithe_sign. */
typedef uint8_t brief_signature[LITHE_MAX_COMMITMENT_BYTES + LITHE_MAX_HINT_BYTES];

#define UP_TO_Z_END(k, l, pk, sk, sig) (LITHE_SPENT_AT_ + LITHE_MAX_Z_BYTES)
LITHE_ASSERT_WORK(SIGN_PREPARED_WORK, >=, UP_TO_Z_END);

LITHE_INLINE int find(lithe_job *job, uint8_t *brief, size_t work_len, size_t *attempt) {
    lithe_schedule_sign_begin(job, work_len);
    return lithe_find_attempt(job, brief, lithe_z_at(job->scheme, 0), attempt);
}

LITHE_INLINE int make_z(lithe_job *job, uint8_t *out, const uint8_t *brief, size_t attempt,
                        size_t column) {
    if (!lithe_schedule_sign_z(job, out, brief, attempt, column)) {
        return LITHE_ERR_FAULT;
    }
    LITHE_DECLASSIFY(out, lithe_z_bytes(job->scheme)); /* it is the output */
    return LITHE_OK;
}

/* A checksum of all that the schedule still needs to make z: what lies before the spent memory,
 * and the parts of a seed's key. With any of it changed, the rest of z could give s1 away. */
LITHE_NOINLINE static uint64_t live_sum(lithe_job *job) {
    const size_t own = job->scheme->sizes[LITHE_SIZE_SIGN_WORK];
    uint64_t sum = LITHE_CHECKSUM_START;
    if (LITHE_SPENT_AT_ != 0) {
        sum = lithe_checksum(sum, job->work, LITHE_SPENT_AT_, &job->trail);
    }
    if (job->derive != NULL) {
        sum = lithe_checksum(sum, (uint8_t *)job->work + own, job->work_bytes - own, &job->trail);
    }
    return sum;
}

LITHE_NOINLINE static int sign_to(lithe_job *job, const lithe_sink *sig, size_t work_len) {
    const lithe_scheme *scheme = job->scheme;
    const size_t least = job->work_bytes;
    brief_signature brief;
    size_t attempt = 0;
    int error = find(job, brief, work_len, &attempt);
    /* Spare room is given up before the first callback, so that nothing in it needs a check. */
    if (job->work_bytes != least) {
        lithe_zero((uint8_t *)job->work + least, job->work_bytes - least);
        job->work_bytes = least;
    }
    /* Each turn writes one piece, and makes the next. The first piece is c-tilde. */
    const uint8_t *piece = brief;
    size_t offset = 0, length = scheme->commitment_bytes;
    for (size_t j = 0; j < scheme->l && error == LITHE_OK; j++) {
        uint8_t *z = (uint8_t *)job->work + LITHE_SPENT_AT_;
        const volatile uint64_t before = live_sum(job);
        error = lithe_sink_write(job, sig, offset, piece, length);
        if (error == LITHE_OK) {
            const uint64_t after = live_sum(job);
            error = lithe_checksums_differ(before, after) ? LITHE_ERR_STATE
                                                          : make_z(job, z, brief, attempt, j);
        }
        piece = z, offset += length, length = lithe_z_bytes(scheme);
    }
    if (error == LITHE_OK) {
        error = lithe_sink_write(job, sig, offset, piece, length);
    }
    if (error == LITHE_OK) {
        error = lithe_sink_write(job, sig, lithe_hints_at(scheme), brief + scheme->commitment_bytes,
                                 scheme->hint_bytes);
    }
    return error;
}

LITHE_PUBLIC int lithe_sign_to(const lithe_scheme *scheme, const lithe_sink *sig, const uint8_t *mu,
                               size_t mu_len, const uint8_t *key, size_t key_len,
                               const uint8_t *rnd, size_t rnd_len, void *work, size_t work_len) {
    const lithe_signing_inputs in = {mu, key, rnd, mu_len, key_len, rnd_len};
    lithe_seed_job seeded;
    int error =
        lithe_begin(&seeded.job, scheme, work, work_len, lithe_signing_item(scheme, key_len));
    if (error == LITHE_OK) {
        error = sig != NULL && sig->write != NULL ? lithe_take_signing_inputs(&seeded, &in, 0)
                                                  : LITHE_ERR_ARGUMENT;
    }
    if (error == LITHE_OK) {
        error = sign_to(&seeded.job, sig, work_len);
    }
    return lithe_end(&seeded.job, error, NULL, 0);
}

/* Where signing in place gathers z: in spent memory, or after the parts of a seed's key if it would
 * run into those. The job's workspace is still that of its form of key. */
LITHE_INLINE size_t gathering_at(const lithe_job *job, int item) {
    const size_t *sizes = job->scheme->sizes;
    const int spills = LITHE_SPENT_AT_ + sizes[LITHE_SIZE_SIGNATURE] > sizes[LITHE_SIZE_SIGN_WORK];
    return spills && item == LITHE_SIZE_SIGN_SEED_WORK ? sizes[item] : LITHE_SPENT_AT_;
}

LITHE_NOINLINE static int sign_in_place(lithe_job *job, size_t at, size_t work_len) {
    const lithe_scheme *scheme = job->scheme;
    uint8_t *sig = job->work;
    brief_signature brief;
    size_t attempt = 0;
    int error = find(job, brief, work_len, &attempt);
    for (size_t j = 0; j < scheme->l && error == LITHE_OK; j++) {
        error = make_z(job, sig + at + lithe_z_at(scheme, j), brief, attempt, j);
    }
    if (error != LITHE_OK) {
        return error;
    }
    /* A polynomial is shorter than the distance that it moves, so no copy overlaps itself. */
    for (size_t j = 0; at != 0 && j < scheme->l; j++) {
        uint8_t *z = sig + lithe_z_at(scheme, j);
        memcpy(z, z + at, lithe_z_bytes(scheme));
    }
    memcpy(sig, brief, scheme->commitment_bytes);
    memcpy(sig + lithe_hints_at(scheme), brief + scheme->commitment_bytes, scheme->hint_bytes);
    return LITHE_OK;
}

#define WHOLE_WORDS(k, l, pk, sk, sig) ((sig) + 3)
LITHE_ASSERT_WORK(SIGN_IN_PLACE_WORK, >=, WHOLE_WORDS);
LITHE_STATIC_ASSERT(z_moves_far, LITHE_SPENT_AT_ == 0 || LITHE_SPENT_AT_ >= LITHE_MAX_Z_BYTES);

LITHE_PUBLIC int lithe_sign_in_place(const lithe_scheme *scheme, const uint8_t *mu, size_t mu_len,
                                     const uint8_t *key, size_t key_len, const uint8_t *rnd,
                                     size_t rnd_len, void *work, size_t work_len) {
    const lithe_signing_inputs in = {mu, key, rnd, mu_len, key_len, rnd_len};
    const int item = lithe_signing_item(scheme, key_len);
    lithe_seed_job seeded;
    int error = lithe_begin(&seeded.job, scheme, work, work_len, item);
    if (error == LITHE_OK) {
        error = work_len >= gathering_at(&seeded.job, item) + scheme->sizes[LITHE_SIZE_SIGNATURE]
                    ? lithe_take_signing_inputs(&seeded, &in, 0)
                    : LITHE_ERR_WORKSPACE;
    }
    if (error == LITHE_OK) {
        error = sign_in_place(&seeded.job, gathering_at(&seeded.job, item), work_len);
    }
    /* The whole workspace is the output. lithe_zero is the faster, but must start at a word. */
    if (error == LITHE_OK) {
        const size_t end = scheme->sizes[LITHE_SIZE_SIGNATURE];
        const size_t words = (end + 3) / 4;
        lithe_wipe((uint8_t *)work + end, 4 * words - end);
        lithe_zero((uint32_t *)work + words, work_len - 4 * words);
    } else {
        lithe_wipe(work, work_len);
    }
    return lithe_burn_stack(&seeded.job.trail, error);
}
