/* Signing with a key that is stored as its seed. */
#include "api/signing.h"
#include "core/keys.h"

LITHE_NOINLINE int lithe_open_seed(lithe_seed_job *seeded, const uint8_t *seed, size_t seed_len,
                                   int with_tr) {
    int error = lithe_check_seed(seed, seed_len);
    if (error == LITHE_OK) {
        seeded->seed = seed;
        lithe_schedule_open_seed(seeded, with_tr);
    }
    return error;
}

LITHE_NOINLINE const uint8_t *lithe_derive_k(lithe_seed_job *seeded) {
    lithe_head *head = seeded->job.work;
    uint8_t *k = head->hashing.seeds.secret;
    lithe_expand_seed(seeded->job.scheme, &head->hashing.stream.shake, seeded->seed, k, k,
                      &seeded->job.trail);
    lithe_shake_squeeze(&head->hashing.stream.shake, k, LITHE_K_BYTES, &seeded->job.trail);
    return k;
}

LITHE_PUBLIC int lithe_sign_seed(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                 const uint8_t *msg, size_t msg_len, const uint8_t *ctx,
                                 size_t ctx_len, const uint8_t *seed, size_t seed_len,
                                 const uint8_t *rnd, size_t rnd_len, void *work, size_t work_len) {
    lithe_seed_job seeded;
    int error = lithe_begin(&seeded.job, scheme, work, work_len, LITHE_SIZE_SIGN_SEED_WORK);
    if (error == LITHE_OK) {
        error = lithe_open_seed(&seeded, seed, seed_len, 1);
    }
    if (error == LITHE_OK) {
        const uint8_t *tr = ((lithe_head *)work)->hashing.seeds.mu;
        error = lithe_hash_message(&seeded.job, tr, msg, msg_len, ctx, ctx_len);
    }
    if (error == LITHE_OK) {
        error = lithe_derive_mask_seed(&seeded.job, lithe_derive_k(&seeded), rnd, rnd_len);
    }
    return lithe_signing_finish(&seeded.job, error, sig, sig_len, work_len);
}

LITHE_PUBLIC int lithe_sign_seed_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                    const uint8_t *mu, size_t mu_len, const uint8_t *seed,
                                    size_t seed_len, const uint8_t *rnd, size_t rnd_len, void *work,
                                    size_t work_len) {
    lithe_seed_job seeded;
    int error = lithe_begin(&seeded.job, scheme, work, work_len, LITHE_SIZE_SIGN_SEED_WORK);
    if (error == LITHE_OK) {
        error = lithe_open_seed(&seeded, seed, seed_len, 0);
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(&seeded.job, mu, mu_len);
    }
    if (error == LITHE_OK) {
        error = lithe_derive_mask_seed(&seeded.job, lithe_derive_k(&seeded), rnd, rnd_len);
    }
    return lithe_signing_finish(&seeded.job, error, sig, sig_len, work_len);
}
