/* Key generation (FIPS 204, Algorithm 6), but for the product A * s1, which each schedule computes
 * in its own way. Numbers in comments are lines of the algorithm. */
#include "core/keys.h"
#include "core/sample.h"
#include "schedule/schedule.h"

LITHE_NOINLINE void lithe_generate(lithe_job *job, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    const lithe_scheme *scheme = job->scheme;
    lithe_head *head = job->work;
    uint8_t *s1 = sk + lithe_s1_at(scheme, 0);
    /* 1 */
    lithe_expand_seed(scheme, &head->hashing.stream.shake, seed, pk, head->hashing.seeds.secret,
                      &job->trail);
    lithe_shake_squeeze(&head->hashing.stream.shake, sk + LITHE_K_AT, LITHE_K_BYTES, &job->trail);
    lithe_copy(sk, pk, LITHE_PUBLIC_SEED_BYTES);
    /* 4 */
    lithe_sample_secrets(scheme, &head->hashing.stream, s1, head->hashing.seeds.secret, 0,
                         (size_t)scheme->l + scheme->k, &job->trail);
    /* 3, 5, 6, 8 */
    job->key = pk;
    for (size_t i = 0; i < scheme->k; i++) {
        int32_t *t = lithe_schedule_keygen_row(job, s1, i);
        lithe_round_t(scheme, t, sk + lithe_s2_at(scheme, i), sk + lithe_t0_at(scheme, i),
                      lithe_head_of(job)->rounding.chunk, &job->trail);
        lithe_pack(pk + lithe_t1_at(i), t, LITHE_N, LITHE_T1_FORMAT, &job->trail);
    }
    LITHE_DECLASSIFY(pk, scheme->sizes[LITHE_SIZE_PUBLIC_KEY]); /* it is the public key */
    /* 9 */
    lithe_hash_public_key(scheme, &head->hashing.stream.shake, sk + LITHE_TR_AT, scheme->tr_bytes,
                          pk, &job->trail);
}
