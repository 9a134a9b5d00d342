/* FIPS 204 line by line, with whole vectors in memory. Read this schedule first.
 * Numbers in comments are lines of the algorithms. The lines that hash seeds are in api/.
 * How A and the secret vectors are held is a choice: `reference` takes matrix/whole and
 * vectors/kept, and the other folders there trade time for memory. */
#include "core/bounds.h"
#include "core/hints.h"
#include "lithe_matrix.h"
#include "lithe_vectors.h"
#include "schedule/plain/layout.h"

/* out = the inverse NTT of c_hat * v_hat. It is under q/4 in size, so it is exact. */
static void multiply_challenge(int32_t *out, const int32_t *c_hat, const int32_t *v_hat,
                               lithe_trail *trail) {
    lithe_reach(trail);
    lithe_dot(out, c_hat, v_hat, 1, trail);
    lithe_intt(out, trail);
}

/* Absorbs mu and w1Encode(HighBits(w)). */
static void hash_high_bits(lithe_job *job, lithe_poly *w) {
    lithe_plain_work *work = job->work;
    lithe_commitment_start(&work->stream.shake, work->seeds.mu, &job->trail);
    for (size_t i = 0; i < job->scheme->k; i++) {
        memcpy(work->spare, w[i], sizeof work->spare);
        lithe_commitment_add(job->scheme, &work->stream.shake, work->spare, (uint8_t *)work->chunk,
                             &job->trail);
    }
}

/* c_hat = NTT(scale * c), as residues. */
static void transform_challenge(lithe_job *job, int32_t *c_hat, const lithe_challenge *c,
                                int32_t scale) {
    lithe_transform_challenge(job->scheme, c_hat, c, scale, &job->trail);
    lithe_to_residues(c_hat, LITHE_N, &job->trail);
}

/* Algorithm 6, lines 3 and 5. The rest is in generate.c. */
int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    lithe_poly *next = ((lithe_plain_work *)job->work)->polys;
    lithe_poly *a = lithe_take(&next, LITHE_MATRIX_POLYS_((size_t)scheme->k, scheme->l));
    lithe_poly *s1_hat = lithe_take(&next, LITHE_VECTOR_POLYS_(scheme->l));
    lithe_poly *t = lithe_take(&next, scheme->k);
    if (row == 0) {
        expand_matrix(job, a);
        multiply_secret(job, scheme, t, a, s1_hat, s1);
    }
    lithe_intt(t[row], &job->trail);
    return t[row];
}

typedef struct {
    lithe_poly *a, *s1_hat, *s2_hat, *t0_hat, *y, *z, *w, *r, *c_hat;
} signer;

static signer signer_of(lithe_job *job) {
    const size_t k = job->scheme->k;
    const size_t l = job->scheme->l;
    lithe_poly *next = ((lithe_plain_work *)job->work)->polys;
    signer v;
    v.a = lithe_take(&next, LITHE_MATRIX_POLYS_(k, l));
    v.s1_hat = lithe_take(&next, LITHE_VECTOR_POLYS_(l));
    v.s2_hat = lithe_take(&next, LITHE_VECTOR_POLYS_(k));
    v.t0_hat = lithe_take(&next, LITHE_VECTOR_POLYS_(k));
    v.y = lithe_take(&next, LITHE_VECTOR_POLYS_(l));
    v.z = lithe_take(&next, l);
    v.w = lithe_take(&next, k);
    v.r = lithe_take(&next, k);
    v.c_hat = lithe_take(&next, 1);
    return v;
}

/* Algorithm 7, lines 1 to 4. */
static void transform_key(lithe_job *job, const signer *v) {
    const lithe_scheme *scheme = job->scheme;
    hold_transforms(v->s1_hat, job->key + lithe_s1_at(scheme, 0), scheme->l, scheme->secret_format,
                    &job->trail);
    hold_transforms(v->s2_hat, job->key + lithe_s2_at(scheme, 0), scheme->k, scheme->secret_format,
                    &job->trail);
    hold_transforms(v->t0_hat, job->key + lithe_t0_at(scheme, 0), scheme->k, LITHE_T0_FORMAT,
                    &job->trail);
}

/* Lines 1 to 5. */
LITHE_NOINLINE void lithe_schedule_sign_begin(lithe_job *job) {
    const signer v = signer_of(job);
    expand_matrix(job, v.a);
    transform_key(job, &v);
}

/* This is no part of the standard: it checks A against the key, for hardened signing. */
int lithe_schedule_confirm_begin(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    const signer v = signer_of(job);
    multiply_secret(job, scheme, v.w, v.a, v.s1_hat, job->key + lithe_s1_at(scheme, 0));
    transform_key(job, &v);
    for (size_t i = 0; i < scheme->k; i++) {
        lithe_intt(v.w[i], &job->trail);
        if (!lithe_matches_t0(job, v.w[i], i, *v.r)) {
            return 0;
        }
    }
    return 1;
}

/* Lines 11 to 17. */
static void commit(lithe_job *job, const signer *v, uint8_t *sig, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    lithe_plain_work *work = job->work;
    /* 11, 12: w = A * y. Until it is due, z may hold the transform of y. */
    multiply_mask(job, v->w, v->a, v->y, v->z, attempt);
    for (size_t i = 0; i < scheme->k; i++) {
        lithe_intt(v->w[i], &job->trail);
    }
    /* 13 to 17 */
    hash_high_bits(job, v->w);
    lithe_commitment_finish(scheme, &work->stream.shake, sig, &job->trail);
    lithe_sample_challenge(scheme, &work->stream.shake, &work->c, sig, &job->trail);
    transform_challenge(job, *v->c_hat, &work->c, 1);
}

/* Lines 18 to 23: z = y + c * s1 and r = w - c * s2. Returns 0 if z or LowBits(r) is too large. */
static int respond(lithe_job *job, const signer *v, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    const uint8_t *s1 = job->key + lithe_s1_at(scheme, 0);
    const uint8_t *s2 = job->key + lithe_s2_at(scheme, 0);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    const int32_t r0_limit = scheme->gamma2 - scheme->beta - 1;
    int32_t *spare = ((lithe_plain_work *)job->work)->spare;
    for (size_t j = 0; j < scheme->l; j++) {
        multiply_challenge(spare, *v->c_hat,
                           held_transform(v->s1_hat, s1, j, scheme->secret_format, &job->trail),
                           &job->trail);
        const int32_t *y = held_mask(job, v->y, attempt, j);
        for (size_t n = 0; n < LITHE_N; n++) {
            v->z[j][n] = y[n] + spare[n];
        }
        if (lithe_rejects_z(scheme, v->z[j], LITHE_N, &job->trail)) {
            return 0;
        }
    }
    for (size_t i = 0; i < scheme->k; i++) {
        multiply_challenge(spare, *v->c_hat,
                           held_transform(v->s2_hat, s2, i, scheme->secret_format, &job->trail),
                           &job->trail);
        for (size_t n = 0; n < LITHE_N; n++) {
            v->r[i][n] = lithe_canonical(v->w[i][n] - spare[n]);
            spare[n] = lithe_decompose(grid, v->r[i][n]).low;
        }
        if (lithe_rejects(spare, LITHE_N, -r0_limit, r0_limit, &job->trail)) {
            return 0;
        }
    }
    return 1;
}

/* Lines 25 to 28: a hint marks where c * t0 changes the high bits of r (Algorithm 39). */
static int hint(lithe_job *job, const signer *v, uint8_t *sig) {
    const lithe_scheme *scheme = job->scheme;
    const uint8_t *t0 = job->key + lithe_t0_at(scheme, 0);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    int32_t *spare = ((lithe_plain_work *)job->work)->spare;
    for (size_t i = 0; i < scheme->k; i++) {
        multiply_challenge(spare, *v->c_hat,
                           held_transform(v->t0_hat, t0, i, LITHE_T0_FORMAT, &job->trail),
                           &job->trail);
        if (lithe_rejects_ct0(scheme, spare, &job->trail)) {
            return 0;
        }
        for (size_t n = 0; n < LITHE_N; n++) {
            int32_t without = lithe_decompose(grid, v->r[i][n]).high;
            int32_t with = lithe_decompose(grid, lithe_canonical(v->r[i][n] + spare[n])).high;
            spare[n] = -lithe_if_negative(-(with ^ without));
        }
        if (!lithe_pack_hints(scheme, sig, i, spare, &job->trail)) {
            return 0;
        }
    }
    return 1;
}

LITHE_NOINLINE int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    const signer v = signer_of(job);
    commit(job, &v, sig, attempt);
    if (!respond(job, &v, attempt) || !hint(job, &v, sig)) {
        return 0;
    }
    /* 33 */
    for (size_t j = 0; j < scheme->l; j++) {
        lithe_pack(sig + lithe_z_at(scheme, j), v.z[j], LITHE_N, scheme->mask_format, &job->trail);
    }
    return 1;
}

typedef struct {
    lithe_poly *a, *z_hat, *t1_hat, *w, *c_hat;
} verifier;

static verifier verifier_of(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    lithe_poly *next = ((lithe_plain_work *)job->work)->polys;
    verifier v;
    v.a = lithe_take(&next, LITHE_MATRIX_POLYS_((size_t)scheme->k, scheme->l));
    v.z_hat = lithe_take(&next, scheme->l);
    v.t1_hat = lithe_take(&next, scheme->k);
    v.w = lithe_take(&next, scheme->k);
    v.c_hat = lithe_take(&next, 1);
    return v;
}

/* Algorithm 8, as far as it goes without c. The hashes and the hints are in api/verifying.h. */
int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig) {
    const lithe_scheme *scheme = job->scheme;
    const verifier v = verifier_of(job);
    /* 5 */
    expand_matrix(job, v.a);
    /* 2, and the first half of 13 */
    for (size_t j = 0; j < scheme->l; j++) {
        if (!lithe_unpack_z(scheme, v.z_hat[j], sig, j, &job->trail)) {
            return 0;
        }
        lithe_ntt(v.z_hat[j], &job->trail);
    }
    /* 9: w = A * z */
    transform_vector(v.t1_hat, job->key + lithe_t1_at(0), scheme->k, LITHE_T1_FORMAT, &job->trail);
    multiply_matrix(job, scheme, v.w, v.a, v.z_hat);
    return 1;
}

void lithe_schedule_verify_challenge(lithe_job *job) {
    const lithe_verify_head *head = job->work;
    transform_challenge(job, *verifier_of(job).c_hat, &head->first.c, -(1 << LITHE_D));
}

/* 9: less c * t1 * 2^d */
int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    const verifier v = verifier_of(job);
    (void)sig;
    lithe_mac(v.w[row], v.c_hat, v.t1_hat[row], &job->trail);
    lithe_intt(v.w[row], &job->trail);
    return v.w[row];
}
