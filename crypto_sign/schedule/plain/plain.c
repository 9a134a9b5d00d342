/* FIPS 204 line by line, with A and every vector held whole. Read this schedule first.
 * Numbers in comments are lines of the standard's algorithms. Those that hash seeds are in api/. */
#include "core/bounds.h"
#include "core/hints.h"
#include "core/keys.h"
#include "core/sample.h"
#include "schedule/shared/whole/confirm.h"

/* Every operation has this workspace, and divides `polys` into its own matrix and vectors. */
typedef struct {
    lithe_seeds seeds;
    lithe_stream stream;
    lithe_challenge c;
    union {
        uint8_t w1[LITHE_W1_BYTES];      /* while w is hashed */
        uint32_t entry_end[LITHE_CHUNK]; /* while a variant samples one entry of A */
    } chunk;
    lithe_poly spare;
    lithe_poly polys[];
} layout;

#define WITH_POLYS(count) (LITHE_BYTES(layout, 1) + LITHE_BYTES(lithe_poly, count))

/* Returns the next `count` polynomials of the workspace, and moves `next` past them. */
LITHE_INLINE lithe_poly *take(lithe_poly **next, size_t count) {
    lithe_poly *taken = *next;
    *next += count;
    return taken;
}

/* out = the transforms of `count` packed polynomials. */
static void transform_vector(lithe_poly *out, const uint8_t *packed, size_t count, uint32_t format,
                             lithe_trail *trail) {
    lithe_reach(trail);
    for (size_t i = 0; i < count; i++) {
        lithe_transform_packed(out[i], packed + lithe_packed_bytes(format, i * LITHE_N), format,
                               trail);
    }
}

/* out = polynomial `index` of this attempt's y (ExpandMask, Algorithm 34). */
LITHE_INLINE void expand_mask(const lithe_scheme *scheme, layout *work, int32_t *out,
                              size_t attempt, size_t index, lithe_trail *trail) {
    lithe_mask_start(scheme, &work->stream, work->seeds.secret, attempt * scheme->l + index, trail);
    lithe_mask_read(scheme, &work->stream, out, LITHE_N, trail);
}

/* This header is empty, except in the papers' variants. Those in research/plain/ replace one or
 * both of the next two sections, to hold less. */
#include "lithe_variant.h"

/* The matrix A. */
#ifndef LITHE_VARIANT_MATRIX

/* ExpandA (Algorithm 32). The sampler may write a few residues past each entry, which fall on the
 * next polynomial before that is used. */
static void expand_matrix(lithe_job *job, lithe_poly *a) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    for (size_t i = 0; i < scheme->k; i++) {
        for (size_t j = 0; j < scheme->l; j++, a++) {
            if (job->prepared != NULL) {
                memcpy(a, lithe_prepared_entry(job, i, j), sizeof *a);
            } else {
                lithe_matrix_entry(scheme, &work->stream, (uint32_t *)a, job->key, i, j,
                                   &job->trail);
            }
        }
    }
}

/* out = A * v, as transforms. */
static void multiply_matrix(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                            lithe_poly *a, lithe_poly *v) {
    lithe_reach(&job->trail);
    for (size_t i = 0; i < scheme->k; i++) {
        lithe_dot(out[i], a + i * scheme->l, (const int32_t *)v, scheme->l, &job->trail);
    }
}

#endif

/* The vectors s1, s2, t0, t1, y and z. Arguments that are unused here serve a variant, which makes
 * each polynomial again when it is needed. */
#ifndef LITHE_VARIANT_VECTORS

/* held = the transforms of `count` packed polynomials of the key. */
LITHE_INLINE void hold_transforms(lithe_poly *held, const uint8_t *packed, size_t count,
                                  uint32_t format, lithe_trail *trail) {
    transform_vector(held, packed, count, format, trail);
}

/* Returns one of those transforms. `first` is the vector's place among s1, s2 and t0. */
LITHE_INLINE const int32_t *held_transform(lithe_job *job, lithe_poly *held, const uint8_t *packed,
                                           uint32_t format, size_t first, size_t index) {
    (void)job;
    (void)packed;
    (void)format;
    (void)first;
    return held[index];
}

/* out = A * NTT(s1). */
LITHE_INLINE void multiply_secret(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                                  lithe_poly *a, lithe_poly *s1_hat, const uint8_t *s1) {
    transform_vector(s1_hat, s1, scheme->l, scheme->secret_format, &job->trail);
    multiply_matrix(job, scheme, out, a, s1_hat);
}

/* Samples this attempt's y, and sets out = A * NTT(y). `spare` has room for a whole vector. */
LITHE_INLINE void multiply_mask(lithe_job *job, lithe_poly *out, lithe_poly *a, lithe_poly *y,
                                lithe_poly *spare, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    for (size_t j = 0; j < scheme->l; j++) {
        expand_mask(scheme, work, y[j], attempt, j, &job->trail);
        memcpy(spare[j], y[j], sizeof spare[j]);
        lithe_ntt(spare[j], &job->trail);
    }
    multiply_matrix(job, scheme, out, a, spare);
}

/* Returns one polynomial of that y. */
LITHE_INLINE const int32_t *held_mask(lithe_job *job, lithe_poly *y, size_t attempt, size_t index) {
    (void)job;
    (void)attempt;
    return y[index];
}

/* Makes a polynomial of z ready for the next function. */
LITHE_INLINE void hold_response(int32_t *z, lithe_trail *trail) {
    lithe_ntt(z, trail);
}

/* out = A * NTT(z). A variant that holds no transforms may overwrite `spare`. */
LITHE_INLINE void multiply_response(lithe_job *job, const lithe_scheme *scheme, lithe_poly *out,
                                    lithe_poly *a, lithe_poly *z, lithe_poly *spare) {
    (void)spare;
    multiply_matrix(job, scheme, out, a, z);
}

#endif

/* The challenge c. */

/* out = the inverse NTT of c_hat * v_hat. It is under q/4 in size, so it is exact. */
static void multiply_challenge(int32_t *out, const int32_t *c_hat, const int32_t *v_hat,
                               lithe_trail *trail) {
    lithe_reach(trail);
    lithe_dot(out, c_hat, v_hat, 1, trail);
    lithe_intt(out, trail);
}

/* c_hat = NTT(scale * c), as residues. */
static void transform_challenge(lithe_job *job, int32_t *c_hat, const lithe_challenge *c,
                                int32_t scale) {
    lithe_transform_challenge(job->scheme, c_hat, c, scale, &job->trail);
    lithe_to_residues(c_hat, LITHE_N, &job->trail);
}

/* Key generation: Algorithm 6, lines 3 and 5. The other lines are in schedule/generate.c. */

#define KEYGEN_BYTES(k, l, pk, sk, sig)                                                            \
    WITH_POLYS(LITHE_MATRIX_POLYS_(k, l) + LITHE_VECTOR_POLYS_(l) + (k))
LITHE_ASSERT_WORK(KEYGEN_WORK, ==, KEYGEN_BYTES);
LITHE_STATIC_ASSERT(narrow_api_spares_the_polys, LITHE_NARROW_API_BYTES <= offsetof(layout, polys));

int32_t *lithe_schedule_keygen_row(lithe_job *job, const uint8_t *s1, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    lithe_poly *next = ((layout *)job->work)->polys;
    lithe_poly *a = take(&next, LITHE_MATRIX_POLYS_((size_t)scheme->k, scheme->l));
    lithe_poly *s1_hat = take(&next, LITHE_VECTOR_POLYS_(scheme->l));
    lithe_poly *t = take(&next, scheme->k);
    if (row == 0) {
        expand_matrix(job, a);
        multiply_secret(job, scheme, t, a, s1_hat, s1);
    }
    lithe_intt(t[row], &job->trail);
    return t[row];
}

/* Signing: Algorithm 7. */

typedef struct {
    lithe_poly *a, *s1_hat, *s2_hat, *t0_hat, *y, *z, *w, *r, *c_hat;
} signer;

#define SIGNER_BYTES(k, l, pk, sk, sig)                                                            \
    WITH_POLYS(LITHE_MATRIX_POLYS_(k, l) + LITHE_VECTOR_POLYS_(l) + 2 * LITHE_VECTOR_POLYS_(k) +   \
               LITHE_VECTOR_POLYS_(l) + (l) + 2 * (k) + 1)
LITHE_ASSERT_WORK(SIGN_WORK, ==, SIGNER_BYTES);
LITHE_ASSERT_WORK(SIGN_PREPARED_WORK, ==, SIGNER_BYTES);

static signer signer_of(lithe_job *job) {
    const size_t k = job->scheme->k;
    const size_t l = job->scheme->l;
    lithe_poly *next = ((layout *)job->work)->polys;
    signer v;
    v.a = take(&next, LITHE_MATRIX_POLYS_(k, l));
    v.s1_hat = take(&next, LITHE_VECTOR_POLYS_(l));
    v.s2_hat = take(&next, LITHE_VECTOR_POLYS_(k));
    v.t0_hat = take(&next, LITHE_VECTOR_POLYS_(k));
    v.y = take(&next, LITHE_VECTOR_POLYS_(l));
    v.z = take(&next, l);
    v.w = take(&next, k);
    v.r = take(&next, k);
    v.c_hat = take(&next, 1);
    return v;
}

/* Lines 1 to 4. */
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
LITHE_NOINLINE void lithe_schedule_sign_begin(lithe_job *job, size_t offered) {
    const signer v = signer_of(job);
    (void)offered;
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
        if (!lithe_matches_t0(job, v.w[i], i, v.r)) {
            return 0;
        }
    }
    return 1;
}

/* Absorbs mu and w1Encode(HighBits(w)). */
static void hash_high_bits(lithe_job *job, lithe_poly *w) {
    layout *work = job->work;
    lithe_commitment_start(&work->stream.shake, work->seeds.mu, &job->trail);
    for (size_t i = 0; i < job->scheme->k; i++) {
        memcpy(work->spare, w[i], sizeof work->spare);
        lithe_commitment_add(job->scheme, &work->stream.shake, work->spare, work->chunk.w1,
                             &job->trail);
    }
}

/* Lines 11 to 17. */
static void commit(lithe_job *job, const signer *v, uint8_t *sig, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    layout *work = job->work;
    /* 11, 12: w = A * y. z is not needed yet, so it holds the transform of y. */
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
    const int32_t r0_limit = grid.gamma2 - scheme->beta - 1;
    int32_t *spare = ((layout *)job->work)->spare;
    for (size_t j = 0; j < scheme->l; j++) {
        multiply_challenge(spare, *v->c_hat,
                           held_transform(job, v->s1_hat, s1, scheme->secret_format, 0, j),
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
                           held_transform(job, v->s2_hat, s2, scheme->secret_format, scheme->l, i),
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
static int hint(lithe_job *job, const signer *v, uint8_t *hints) {
    const lithe_scheme *scheme = job->scheme;
    const uint8_t *t0 = job->key + lithe_t0_at(scheme, 0);
    const lithe_grid grid = lithe_grid_of(scheme->w1_bits);
    int32_t *spare = ((layout *)job->work)->spare;
    for (size_t i = 0; i < scheme->k; i++) {
        multiply_challenge(
            spare, *v->c_hat,
            held_transform(job, v->t0_hat, t0, LITHE_T0_FORMAT, (size_t)scheme->l + scheme->k, i),
            &job->trail);
        if (lithe_rejects_ct0(scheme, spare, &job->trail)) {
            return 0;
        }
        lithe_start_hints(scheme, hints, i);
        for (size_t n = 0; n < LITHE_N; n++) {
            int32_t without = lithe_decompose(grid, v->r[i][n]).high;
            int32_t with = lithe_decompose(grid, lithe_canonical(v->r[i][n] + spare[n])).high;
            int32_t needed = lithe_if_negative(-(with ^ without));
            /* z and r0 have passed their tests, so the hints follow from z, c and t alone. */
            LITHE_DECLASSIFY(&needed, sizeof needed);
            if (needed && !lithe_put_hint(scheme, hints, i * LITHE_N + n)) {
                return 0;
            }
        }
    }
    return 1;
}

LITHE_NOINLINE int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, uint8_t *hints,
                                               size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    const signer v = signer_of(job);
    commit(job, &v, sig, attempt);
    if (!respond(job, &v, attempt) || !hint(job, &v, hints)) {
        return 0;
    }
    /* 33 */
    for (size_t j = 0; lithe_has_z(scheme, sig, hints) && j < scheme->l; j++) {
        lithe_pack(sig + lithe_z_at(scheme, j), v.z[j], LITHE_N, scheme->mask_format, &job->trail);
    }
    return 1;
}

/* All that lies before z is spent. */
#define UP_TO_Z(k, l, pk, sk, sig)                                                                 \
    WITH_POLYS(LITHE_MATRIX_POLYS_(k, l) + 2 * (LITHE_VECTOR_POLYS_(l) + LITHE_VECTOR_POLYS_(k)))
LITHE_ASSERT_WORK(SIGNATURE, <=, UP_TO_Z);

int lithe_schedule_sign_z(lithe_job *job, uint8_t *out, const uint8_t *c_tilde, size_t attempt,
                          size_t column) {
    lithe_reach(&job->trail);
    (void)c_tilde;
    (void)attempt;
    lithe_pack(out, signer_of(job).z[column], LITHE_N, job->scheme->mask_format, &job->trail);
    return 1;
}

/* Verification: Algorithm 8. Its hashes and hints are in api/verifying.h. */

typedef struct {
    lithe_poly *a, *z, *t1_hat, *w, *c_hat;
} verifier;

#define VERIFIER_BYTES(k, l, pk, sk, sig)                                                          \
    WITH_POLYS(LITHE_MATRIX_POLYS_(k, l) + (l) + LITHE_VECTOR_POLYS_(k) + (k) + 1)
LITHE_ASSERT_WORK(VERIFY_WORK, ==, VERIFIER_BYTES);
LITHE_ASSERT_WORK(VERIFY_PREPARED_WORK, ==, VERIFIER_BYTES);
LITHE_STATIC_ASSERT(api_spares_the_polys, LITHE_VERIFY_API_BYTES <= offsetof(layout, polys));

static verifier verifier_of(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    lithe_poly *next = ((layout *)job->work)->polys;
    verifier v;
    v.a = take(&next, LITHE_MATRIX_POLYS_((size_t)scheme->k, scheme->l));
    v.z = take(&next, scheme->l);
    v.t1_hat = take(&next, LITHE_VECTOR_POLYS_(scheme->k));
    v.w = take(&next, scheme->k);
    v.c_hat = take(&next, 1);
    return v;
}

/* The lines that do not need c. */
int lithe_schedule_verify_begin(lithe_job *job, const uint8_t *sig) {
    const lithe_scheme *scheme = job->scheme;
    const verifier v = verifier_of(job);
    /* 5 */
    expand_matrix(job, v.a);
    /* 2, and the first half of 13 */
    for (size_t j = 0; j < scheme->l; j++) {
        if (!lithe_unpack_z(scheme, v.z[j], sig, j, &job->trail)) {
            return 0;
        }
        hold_response(v.z[j], &job->trail);
    }
    /* 9: w = A * z */
    hold_transforms(v.t1_hat, job->key + lithe_t1_at(0), scheme->k, LITHE_T1_FORMAT, &job->trail);
    multiply_response(job, scheme, v.w, v.a, v.z, v.t1_hat);
    return 1;
}

void lithe_schedule_verify_challenge(lithe_job *job) {
    const lithe_verify_head *head = job->work;
    transform_challenge(job, *verifier_of(job).c_hat, &head->first.c, -(1 << LITHE_D));
}

/* The rest of line 9: subtracts c * t1 * 2^d from one row of w. */
int32_t *lithe_schedule_verify_row(lithe_job *job, const uint8_t *sig, size_t row) {
    const verifier v = verifier_of(job);
    (void)sig;
    lithe_mac(v.w[row], v.c_hat,
              held_transform(job, v.t1_hat, job->key + lithe_t1_at(0), LITHE_T1_FORMAT, 0, row),
              &job->trail);
    lithe_intt(v.w[row], &job->trail);
    return v.w[row];
}
