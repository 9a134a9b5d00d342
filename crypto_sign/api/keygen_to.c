/* Key generation (FIPS 204, Algorithm 6) into sinks. Only s1 is kept, and every other part of the
 * keys is written as soon as it is made. */
#include "api/keygen_to.h"

#include "core/keys.h"
#include "core/sample.h"
#include "schedule/callbacks.h"

/* t0 goes out a quarter at a time, which is the least that has a multiple of 8 bytes. */
#define T0_PIECE_BYTES (LITHE_T0_BYTES / 4)

/* The start of the workspace, between the schedule's rows. */
typedef union {
    struct {
        union {
            lithe_stream stream;
            struct {
                int32_t chunk[LITHE_CHUNK];
                uint8_t t0[T0_PIECE_BYTES];
            } rounding;
        } spare;
        uint8_t secret[LITHE_MAX_S_BYTES]; /* K, or one polynomial of s2 */
    } making;
    uint8_t t1[LITHE_T1_BYTES];
} between_rows;

LITHE_STATIC_ASSERT(narrow_api_bytes, sizeof(between_rows) == LITHE_NARROW_API_BYTES);

/* The end of the workspace. */
typedef struct {
    uint8_t rho[LITHE_PUBLIC_SEED_BYTES];
    uint8_t seed[LITHE_SECRET_SEED_BYTES]; /* of s1 and s2 */
    uint8_t s1[LITHE_S1_BYTES_(LITHE_MAX_L)];
    lithe_shake hash; /* of the public key */
} kept_work;

#define WITH_KEPT(k, l, pk, sk, sig)                                                               \
    (LITHE_NARROW_WORK_(k, l, pk, sk, sig) + LITHE_BYTES(kept_work, 1))
LITHE_ASSERT_WORK(KEYGEN_TO_WORK, ==, WITH_KEPT);
LITHE_ASSERT_WORK(KEYGEN_TO_WORK, >=, LITHE_KEYGEN_WORK_);

LITHE_INLINE kept_work *kept_of(const lithe_job *job) {
    return (kept_work *)((uint32_t *)job->work + job->work_bytes / 4) - 1;
}

static int write_public(lithe_job *job, const lithe_sink *pk, size_t offset, const uint8_t *bytes,
                        size_t length) {
    LITHE_DECLASSIFY(bytes, length); /* part of the public key */
    lithe_shake_absorb(&kept_of(job)->hash, bytes, length, &job->trail);
    return lithe_sink_write(job, pk, offset, bytes, length);
}

/* Lines 1 and 4: makes and writes rho, K and s1. */
LITHE_NOINLINE static int start(lithe_job *job, const lithe_sink *pk, const lithe_sink *sk,
                                const uint8_t *seed) {
    const lithe_scheme *scheme = job->scheme;
    lithe_stream *stream = &((between_rows *)job->work)->making.spare.stream;
    uint8_t *k = ((between_rows *)job->work)->making.secret;
    kept_work *kept = kept_of(job);
    job->key = kept->rho;
    lithe_expand_seed(scheme, &stream->shake, seed, kept->rho, kept->seed, &job->trail);
    lithe_shake_squeeze(&stream->shake, k, LITHE_K_BYTES, &job->trail);
    lithe_sample_secrets(scheme, stream, kept->s1, kept->seed, 0, scheme->l, &job->trail);
    lithe_shake_start(&kept->hash, LITHE_SHAKE256, &job->trail);
    int error = write_public(job, pk, 0, kept->rho, sizeof kept->rho);
    if (error == LITHE_OK) {
        error = lithe_sink_write(job, sk, 0, kept->rho, sizeof kept->rho);
    }
    if (error == LITHE_OK) {
        error = lithe_sink_write(job, sk, LITHE_K_AT, k, LITHE_K_BYTES);
    }
    if (error == LITHE_OK) {
        error = lithe_sink_write(job, sk, lithe_s1_at(scheme, 0), kept->s1,
                                 scheme->l * lithe_s_bytes(scheme));
    }
    return error;
}

/* Lines 5 and 6 for a quarter of a row. */
LITHE_NOINLINE static void round_quarter(lithe_job *job, int32_t *t, size_t quarter) {
    lithe_reach(&job->trail);
    between_rows *work = job->work;
    lithe_round_part(job->scheme, t + quarter * LITHE_QUARTER,
                     work->making.secret + quarter * lithe_s_bytes(job->scheme) / 4,
                     work->making.spare.rounding.t0, work->making.spare.rounding.chunk,
                     LITHE_QUARTER, &job->trail);
}

/* Makes and writes one row of s2 and of t0. It turns `t`, that row of A * s1, into t1. */
LITHE_INLINE int write_secrets(lithe_job *job, const lithe_sink *sk, int32_t *t, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    between_rows *work = job->work;
    lithe_sample_secrets(scheme, &work->making.spare.stream, work->making.secret,
                         kept_of(job)->seed, scheme->l + row, 1, &job->trail);
    int error = lithe_sink_write(job, sk, lithe_s2_at(scheme, row), work->making.secret,
                                 lithe_s_bytes(scheme));
    for (size_t quarter = 0; quarter < 4 && error == LITHE_OK; quarter++) {
        round_quarter(job, t, quarter);
        error = lithe_sink_write(job, sk, lithe_t0_at(scheme, row) + quarter * T0_PIECE_BYTES,
                                 work->making.spare.rounding.t0, T0_PIECE_BYTES);
    }
    return error;
}

LITHE_NOINLINE int lithe_generate_to(lithe_job *job, const lithe_sink *pk, const lithe_sink *sk,
                                     const uint8_t *seed, size_t seed_len) {
    int error = lithe_check_seed(seed, seed_len);
    if (error == LITHE_OK) {
        error = start(job, pk, sk, seed);
    }
    for (size_t i = 0; i < job->scheme->k && error == LITHE_OK; i++) {
        uint8_t *t1 = ((between_rows *)job->work)->t1;
        int32_t *t = lithe_schedule_narrow_row(job, kept_of(job)->s1, i);
        error = write_secrets(job, sk, t, i);
        if (error == LITHE_OK) {
            lithe_pack(t1, t, LITHE_N, LITHE_T1_FORMAT, &job->trail);
            error = write_public(job, pk, lithe_t1_at(i), t1, LITHE_T1_BYTES);
        }
    }
    if (error != LITHE_OK) {
        return error;
    }
    /* Line 9 */
    uint8_t *tr = lithe_head_of(job)->hashing.seeds.mu;
    lithe_shake_finish(&kept_of(job)->hash, &job->trail);
    lithe_shake_squeeze(&kept_of(job)->hash, tr, job->scheme->tr_bytes, &job->trail);
    return lithe_sink_write(job, sk, LITHE_TR_AT, tr, job->scheme->tr_bytes);
}

LITHE_PUBLIC int lithe_keygen_to(const lithe_scheme *scheme, const lithe_sink *pk,
                                 const lithe_sink *sk, const uint8_t *seed, size_t seed_len,
                                 void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin_keygen_to(&job, scheme, work, work_len);
    if (error == LITHE_OK &&
        ((pk != NULL && pk->write == NULL) || (sk != NULL && sk->write == NULL))) {
        error = LITHE_ERR_ARGUMENT;
    }
    if (error == LITHE_OK) {
        error = lithe_generate_to(&job, pk, sk, seed, seed_len);
    }
    return lithe_end(&job, error, NULL, 0);
}
