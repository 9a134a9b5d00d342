/* Signing that expands A once, and keeps y and w whole.
 *
 * c * s is under 2^10 in size, so two polynomials of s1 or s2 share one transform, as
 * first + 2^11 * second. The product of such a pair is under q/4, and so comes out exactly. */
#include "core/bounds.h"
#include "core/challenge.h"
#include "core/hints.h"
#include "core/keys.h"
#include "core/sample.h"
#include "schedule/shared/whole/confirm.h"

#define PAIR_FACTOR (-1041409) /* 2^LITHE_PAIR_SHIFT * R mod q */

typedef struct {
    lithe_seeds seeds;
    lithe_stream stream;
    lithe_challenge c;
    uint8_t w1[LITHE_W1_BYTES];
    lithe_poly polys[]; /* divided as `vectors` says */
} layout;

/* Once w is known, the transform of y is no longer needed, and this takes its memory. */
typedef struct {
    lithe_poly c_hat;
    lithe_poly product; /* of c and one polynomial or pair */
} response_work;

LITHE_STATIC_ASSERT(response_fits_in_y_hat,
                    sizeof(response_work) <= LITHE_MIN_L * sizeof(lithe_poly));

typedef struct {
    lithe_poly *s1_pairs, *s2_pairs; /* transforms */
    lithe_poly *y;                   /* packed, in the end of each polynomial; becomes z */
    lithe_poly *y_hat;               /* the transform of y, until w is known */
    lithe_poly *w;                   /* becomes its scaled low parts, then those of w - c * s2 */
    lithe_poly *a; /* as residues; absent if the key is prepared, since that holds A */
} vectors;

/* The sampler may write LITHE_SURPLUS residues past the last entry of A. */
#define WITHOUT_A(k, l, pk, sk, sig)                                                               \
    (LITHE_BYTES(layout, 1) + LITHE_BYTES(lithe_poly, ((l) + 1) / 2 + (k) / 2 + (l) + (l) + (k)))
#define WITH_A(k, l, pk, sk, sig)                                                                  \
    (WITHOUT_A(k, l, pk, sk, sig) + LITHE_BYTES(lithe_poly, (k) * (l)) +                           \
     LITHE_BYTES(uint32_t, LITHE_SURPLUS))
LITHE_ASSERT_WORK(SIGN_PREPARED_WORK, ==, WITHOUT_A);
LITHE_ASSERT_WORK(SIGN_WORK, ==, WITH_A);

static vectors vectors_of(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    vectors v;
    v.s1_pairs = ((layout *)job->work)->polys;
    v.s2_pairs = v.s1_pairs + (scheme->l + 1) / 2;
    v.y = v.s2_pairs + scheme->k / 2; /* k is even */
    v.y_hat = v.y + scheme->l;
    v.w = v.y_hat + scheme->l;
    v.a = v.w + scheme->k;
    return v;
}

LITHE_INLINE response_work *response_of(const vectors *v) {
    return (response_work *)v->y_hat;
}

/* out = the transform of a pair. `index` names its second polynomial, counting through s1 and then
 * s2. The first is the one before, unless `alone` is set; then it is zero. */
static void make_pair(lithe_job *job, int32_t *out, size_t index, int alone, int32_t *spare) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    const int32_t *end = out + LITHE_N;
    if (job->prepared != NULL) {
        const uint8_t *first = lithe_prepared_vector(job, index - 1);
        const uint32_t mask = alone ? 0 : 0x7FFFFF; /* keeps the bounds even for a damaged key */
        for (; out != end; first += 4) {
            *out++ =
                (int32_t)(lithe_load32(first) & mask) +
                lithe_multiply((int32_t)lithe_load32(first + LITHE_RESIDUE_BYTES), PAIR_FACTOR);
        }
        return;
    }
    const uint8_t *second = job->key + lithe_s1_at(scheme, index);
    lithe_unpack(out, second, LITHE_N, scheme->secret_format, &job->trail);
    if (alone) {
        lithe_zero(spare, sizeof(lithe_poly));
    } else {
        lithe_unpack(spare, second - lithe_s_bytes(scheme), LITHE_N, scheme->secret_format,
                     &job->trail);
    }
    for (int32_t *next = out; next != end; next += 4, spare += 4) {
        /* The loads come together, where they overlap. */
        int32_t joined[4];
        for (size_t n = 0; n < 4; n++) {
            joined[n] = spare[n] + next[n] * (1 << LITHE_PAIR_SHIFT);
        }
        for (size_t n = 0; n < 4; n++) {
            next[n] = lithe_hide(joined[n]);
        }
    }
    lithe_ntt(out, &job->trail);
}

/* The second polynomial of pair number `pair` of s1. If l is odd, the last one is alone. */
LITHE_INLINE size_t second_of(const lithe_scheme *scheme, size_t pair) {
    return 2 * pair + 1 - (2 * pair + 1 == scheme->l);
}

LITHE_NOINLINE static void make_pairs(lithe_job *job, const vectors *v) {
    const lithe_scheme *scheme = job->scheme;
    for (size_t pair = 0; 2 * pair < scheme->l; pair++) {
        const size_t second = second_of(scheme, pair);
        make_pair(job, v->s1_pairs[pair], second, second % 2 == 0, *v->y);
    }
    for (size_t i = 0; i < scheme->k; i += 2) {
        make_pair(job, v->s2_pairs[i / 2], scheme->l + i + 1, 0, *v->y);
    }
}

LITHE_NOINLINE void lithe_schedule_sign_begin(lithe_job *job, size_t offered) {
    const lithe_scheme *scheme = job->scheme;
    const vectors v = vectors_of(job);
    layout *work = job->work;
    (void)offered;
    make_pairs(job, &v);
    for (size_t i = 0; job->prepared == NULL && i < scheme->k; i++) {
        for (size_t j = 0; j < scheme->l; j++) {
            uint32_t *entry = (uint32_t *)(v.a + i * scheme->l + j);
            lithe_matrix_entry(scheme, &work->stream, entry, job->key, i, j, &job->trail);
        }
    }
}

int lithe_schedule_confirm_begin(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    const vectors v = vectors_of(job);
    make_pairs(job, &v);
    if (job->prepared != NULL) {
        return 1;
    }
    for (size_t j = 0; j < scheme->l; j++) {
        lithe_transform_packed(v.y_hat[j], job->key + lithe_s1_at(scheme, j), scheme->secret_format,
                               &job->trail);
    }
    for (size_t i = 0; i < scheme->k; i++) {
        lithe_dot(*v.w, v.a + i * scheme->l, (const int32_t *)v.y_hat, scheme->l, &job->trail);
        lithe_intt(*v.w, &job->trail);
        if (!lithe_matches_t0(job, *v.w, i, v.y)) {
            return 0;
        }
    }
    return 1;
}

/* Computes w = A * y, hashes its high parts into c-tilde, and transforms the challenge. */
static void commit(lithe_job *job, const vectors *v, uint8_t *sig, size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    const uint8_t *a = job->prepared != NULL ? job->prepared : (const uint8_t *)v->a;
    layout *work = job->work;
    for (size_t j = 0; j < scheme->l; j++) {
        lithe_mask_start(scheme, &work->stream, work->seeds.secret, attempt * scheme->l + j,
                         &job->trail);
        const uint8_t *y = lithe_mask_bytes(scheme, &work->stream, v->y[j], LITHE_N, &job->trail);
        lithe_transform_packed(v->y_hat[j], y, scheme->mask_format, &job->trail);
    }
    lithe_commitment_start(&work->stream.shake, work->seeds.mu, &job->trail);
    for (size_t i = 0; i < scheme->k; i++, a += (size_t)scheme->l * LITHE_RESIDUE_BYTES) {
        lithe_dot(v->w[i], a, (const int32_t *)v->y_hat, scheme->l, &job->trail);
        lithe_intt(v->w[i], &job->trail);
        lithe_commitment_add(scheme, &work->stream.shake, v->w[i], work->w1, &job->trail);
    }
    lithe_commitment_finish(scheme, &work->stream.shake, sig, &job->trail);
    lithe_sample_challenge(scheme, &work->stream.shake, &work->c, sig, &job->trail);
    lithe_transform_challenge(scheme, response_of(v)->c_hat, &work->c, 1, &job->trail);
}

/* Adds factor times c times a pair to out[0] and out[1], and tests their size. */
static int rejects_sums(const vectors *v, lithe_poly *out, const int32_t *pair, int32_t factor,
                        lithe_range range, lithe_trail *trail) {
    lithe_reach(trail);
    response_work *work = response_of(v);
    lithe_pointwise(work->product, pair, work->c_hat, LITHE_N, trail);
    lithe_intt(work->product, trail);
    return lithe_verdict(lithe_add_pair((int32_t *)out, work->product, factor, &range, trail));
}

/* Computes and tests r0 and z, and returns 0 if either is too large. r0 fails more often, so it
 * goes first, and most attempts never unpack y. */
LITHE_NOINLINE static int respond(lithe_job *job) {
    const lithe_scheme *scheme = job->scheme;
    const vectors own = vectors_of(job), *v = &own;
    lithe_trail *trail = &job->trail;
    for (size_t i = 0; i < scheme->k; i += 2) {
        if (rejects_sums(v, v->w + i, v->s2_pairs[i / 2], -scheme->steps, lithe_range_of_r0(scheme),
                         trail)) {
            return 0;
        }
    }
    for (size_t pair = 0, j = 0; j < scheme->l; pair++) {
        /* A polynomial that is alone adds zeros to the one before it, which has passed already. */
        const size_t second = second_of(scheme, pair);
        for (; j <= second; j++) {
            lithe_mask_unpack(scheme, v->y[j], LITHE_N, trail);
        }
        if (rejects_sums(v, v->y + second - 1, v->s1_pairs[pair], 1, lithe_range_of_z(scheme),
                         trail)) {
            return 0;
        }
    }
    return 1;
}

/* Tests c * t0 and packs the hints, or returns 0 to reject. Few attempts come this far, so t0 is
 * transformed only here. */
LITHE_NOINLINE static int hint(lithe_job *job, uint8_t *hints) {
    const lithe_scheme *scheme = job->scheme;
    const vectors own = vectors_of(job), *v = &own;
    lithe_reach(&job->trail);
    response_work *work = response_of(v);
    int32_t *ct0 = work->product;
    for (size_t i = 0; i < scheme->k; i++) {
        if (job->prepared != NULL) {
            const uint8_t *t0_hat = lithe_prepared_vector(job, (size_t)scheme->l + scheme->k + i);
            lithe_dot(ct0, t0_hat, work->c_hat, 1, &job->trail);
        } else {
            lithe_transform_packed(ct0, job->key + lithe_t0_at(scheme, i), LITHE_T0_FORMAT,
                                   &job->trail);
            lithe_pointwise(ct0, ct0, work->c_hat, LITHE_N, &job->trail);
        }
        lithe_intt(ct0, &job->trail);
        if (lithe_rejects_ct0(scheme, ct0, &job->trail) ||
            !lithe_make_hints(scheme, hints, i * LITHE_N, ct0, v->w[i], LITHE_N, &job->trail)) {
            return 0;
        }
    }
    return 1;
}

LITHE_NOINLINE int lithe_schedule_sign_attempt(lithe_job *job, uint8_t *sig, uint8_t *hints,
                                               size_t attempt) {
    const lithe_scheme *scheme = job->scheme;
    const vectors v = vectors_of(job);
    commit(job, &v, sig, attempt);
    if (!respond(job) || !hint(job, hints)) {
        return 0;
    }
    if (lithe_has_z(scheme, sig, hints)) {
        lithe_pack(sig + lithe_z_at(scheme, 0), (const int32_t *)v.y, (size_t)scheme->l * LITHE_N,
                   scheme->mask_format, &job->trail);
    }
    return 1;
}

/* All that lies before y, which has become z, is spent. */
#define UP_TO_Y(k, l, pk, sk, sig)                                                                 \
    (LITHE_BYTES(layout, 1) + LITHE_BYTES(lithe_poly, ((l) + 1) / 2 + (k) / 2))
LITHE_ASSERT_WORK(SIGNATURE, <=, UP_TO_Y);

int lithe_schedule_sign_z(lithe_job *job, uint8_t *out, const uint8_t *c_tilde, size_t attempt,
                          size_t column) {
    lithe_reach(&job->trail);
    (void)c_tilde;
    (void)attempt;
    lithe_pack(out, vectors_of(job).y[column], LITHE_N, job->scheme->mask_format, &job->trail);
    return 1;
}
