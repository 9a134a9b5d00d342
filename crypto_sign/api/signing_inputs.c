/* The start of the signing calls that take a key in any form. */
#include "api/prepared.h"
#include "api/signing.h"

LITHE_NOINLINE int lithe_take_signing_inputs(lithe_seed_job *seeded, const lithe_signing_inputs *in,
                                             int again) {
    lithe_job *job = &seeded->job;
    const int item = lithe_signing_item(job->scheme, in->key_len);
    int error = LITHE_OK;
    if (item == LITHE_SIZE_SIGN_WORK) {
        error = lithe_take_key(job, in->key, in->key_len, LITHE_SIZE_SECRET_KEY);
    } else if (item == LITHE_SIZE_SIGN_PREPARED_WORK) {
        error = lithe_take_prepared_secret(job, in->key, in->key_len);
    } else if (!again) {
        error = lithe_open_seed(seeded, in->key, in->key_len, 0);
    } else {
        seeded->seed = in->key;
        error = lithe_schedule_confirm_seed(seeded) ? LITHE_OK : LITHE_ERR_FAULT;
    }
    if (error == LITHE_OK) {
        error = lithe_take_mu(job, in->mu, in->mu_len);
    }
    if (error == LITHE_OK) {
        const uint8_t *k = item == LITHE_SIZE_SIGN_SEED_WORK ? lithe_derive_k(seeded) : NULL;
        error = lithe_derive_mask_seed(job, k, in->rnd, in->rnd_len);
    }
    return error;
}
