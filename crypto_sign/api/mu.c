/* Computing mu apart from signing and verifying: from a message in pieces, or from its digest. It
 * starts with tr, which a caller can also ask for. */
#include "api/keygen_to.h"
#include "api/prepared.h"
#include "core/checksum.h"

LITHE_STATIC_ASSERT(mu_state, sizeof(((lithe_mu_state *)0)->sponge_) == sizeof(lithe_shake));

LITHE_INLINE lithe_shake *sponge(lithe_mu_state *state) {
    return (lithe_shake *)state->sponge_;
}

/* The checksum that a state must hold to be used. Without it, a state that was changed between
 * calls would give the mu of another message, or send the sponge out of its bounds. */
static uint32_t seal(const lithe_mu_state *state, lithe_trail *trail) {
    const uint64_t sum =
        lithe_checksum(LITHE_CHECKSUM_START, state->sponge_, sizeof state->sponge_, trail);
    return (uint32_t)sum + (uint32_t)(sum >> 32);
}

/* Sets `*tr` to the hash of the public key, given a key in any form. If the key does not hold that
 * hash, it is computed into `spare`. */
static int find_tr(lithe_job *job, lithe_shake *shake, const uint8_t **tr,
                   uint8_t spare[LITHE_MAX_TR_BYTES], const uint8_t *key, size_t key_len) {
    const lithe_scheme *scheme = job->scheme;
    if (lithe_is_missing(key, key_len)) {
        return LITHE_ERR_ARGUMENT;
    }
    if (key_len == LITHE_TR_BYTES) {
        *tr = key;
        return LITHE_OK;
    }
    if (key_len == scheme->sizes[LITHE_SIZE_PUBLIC_KEY]) {
        lithe_hash_public_key(scheme, shake, spare, scheme->tr_bytes, key, &job->trail);
        *tr = spare;
        return LITHE_OK;
    }
    if (key_len == scheme->sizes[LITHE_SIZE_SECRET_KEY]) {
        *tr = key + LITHE_TR_AT;
        return LITHE_OK;
    }
    const int item = lithe_prepared_item(key, key_len);
    const int error = lithe_open_prepared(job, key, key_len, item);
    if (item == LITHE_SIZE_PREPARED_SECRET_KEY) {
        if (error == LITHE_OK) {
            *tr = job->key + LITHE_TR_AT;
        }
        return lithe_burn_stack(&job->trail, error); /* the checksum has read the secrets */
    }
    if (error != LITHE_OK) {
        return error;
    }
    *tr = job->prepared - LITHE_MAX_TR_BYTES;
    if (lithe_has_checksum(job)) {
        return LITHE_OK;
    }
    lithe_hash_public_key(scheme, shake, spare, LITHE_MAX_TR_BYTES, job->key, &job->trail);
    return lithe_differ(spare, *tr, LITHE_MAX_TR_BYTES, &job->trail) ? LITHE_ERR_KEY : LITHE_OK;
}

LITHE_NOINLINE static int write_tr(lithe_job *job, uint8_t *out, const uint8_t *key,
                                   size_t key_len) {
    lithe_head *head = job->work;
    const uint8_t *tr = head->hashing.seeds.mu;
    const int error = key_len == LITHE_SEED_BYTES ? lithe_generate_to(job, NULL, NULL, key, key_len)
                                                  : find_tr(job, &head->hashing.stream.shake, &tr,
                                                            head->hashing.seeds.mu, key, key_len);
    if (error == LITHE_OK) {
        memset(out, 0, LITHE_TR_BYTES);
        memcpy(out, tr, job->scheme->tr_bytes);
    }
    return error;
}

LITHE_PUBLIC int lithe_tr_of_key(const lithe_scheme *scheme, uint8_t *tr, size_t tr_len,
                                 const uint8_t *key, size_t key_len, void *work, size_t work_len) {
    lithe_job job;
    int error = lithe_begin_keygen_to(&job, scheme, work, work_len);
    if (error == LITHE_OK && lithe_is_missing(tr, tr_len)) {
        error = LITHE_ERR_ARGUMENT;
    }
    if (error == LITHE_OK) {
        error = tr_len < LITHE_TR_BYTES ? LITHE_ERR_OUTPUT : write_tr(&job, tr, key, key_len);
    }
    return lithe_end(&job, error, tr, tr_len);
}

static int begin(lithe_job *job, lithe_mu_state *state, const uint8_t *ctx, size_t ctx_len,
                 const uint8_t *key, size_t key_len, uint8_t mode) {
    if (state == NULL || job->scheme == NULL) {
        return LITHE_ERR_ARGUMENT;
    }
    uint8_t spare[LITHE_MAX_TR_BYTES];
    const uint8_t *tr = NULL;
    int error = lithe_check_context(job->scheme, ctx, ctx_len);
    if (error == LITHE_OK) {
        error = find_tr(job, sponge(state), &tr, spare, key, key_len);
    }
    if (error == LITHE_OK) {
        lithe_message_start(job->scheme, sponge(state), tr, mode, ctx, ctx_len, &job->trail);
        state->seal_ = seal(state, &job->trail);
    }
    return error;
}

/* Closes the state for good, so that a lost error cannot lead to the mu of part of a message. */
static int close_with(lithe_mu_state *state, int error, uint8_t *mu, size_t mu_len) {
    lithe_wipe(state, sizeof *state);
    if (error != LITHE_OK) {
        lithe_wipe(mu, mu_len);
    }
    return error;
}

LITHE_PUBLIC int lithe_mu_init(lithe_mu_state *state, const lithe_scheme *scheme,
                               const uint8_t *ctx, size_t ctx_len, const uint8_t *key,
                               size_t key_len) {
    lithe_job job = {.trail = LITHE_NEW_TRAIL, .scheme = scheme};
    const int error = begin(&job, state, ctx, ctx_len, key, key_len, LITHE_PURE);
    return error == LITHE_OK ? error : close_with(state, error, NULL, 0);
}

LITHE_PUBLIC int lithe_mu_update(lithe_mu_state *state, const uint8_t *piece, size_t piece_len) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    if (state == NULL || lithe_is_missing(piece, piece_len)) {
        return close_with(state, LITHE_ERR_ARGUMENT, NULL, 0);
    }
    if (state->seal_ != seal(state, &trail)) {
        return close_with(state, LITHE_ERR_STATE, NULL, 0);
    }
    lithe_shake_absorb(sponge(state), piece, piece_len, &trail);
    state->seal_ = seal(state, &trail);
    return LITHE_OK;
}

LITHE_PUBLIC int lithe_mu_finish(lithe_mu_state *state, uint8_t *mu, size_t mu_len) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    int error = LITHE_OK;
    if (state == NULL || lithe_is_missing(mu, mu_len)) {
        error = LITHE_ERR_ARGUMENT;
    } else if (state->seal_ != seal(state, &trail)) {
        error = LITHE_ERR_STATE;
    } else if (mu_len < LITHE_MU_BYTES) {
        error = LITHE_ERR_OUTPUT;
    } else {
        lithe_shake_finish(sponge(state), &trail);
        lithe_shake_squeeze(sponge(state), mu, LITHE_MU_BYTES, &trail);
    }
    return close_with(state, error, mu, mu_len);
}

/* The length of each digest, by its LITHE_HASH_ number. That number is also the last byte of the
 * hash's object identifier. */
static const uint8_t digest_bytes[] = {0, 32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};

LITHE_PUBLIC int lithe_mu_of_digest(lithe_mu_state *state, const lithe_scheme *scheme, uint8_t *mu,
                                    size_t mu_len, int hash, const uint8_t *digest,
                                    size_t digest_len, const uint8_t *ctx, size_t ctx_len,
                                    const uint8_t *key, size_t key_len) {
    lithe_job job = {.trail = LITHE_NEW_TRAIL, .scheme = scheme};
    int error = begin(&job, state, ctx, ctx_len, key, key_len, LITHE_PREHASHED);
    /* Round 3.1 has no domain bytes, and so no way to tell a digest from a message. */
    if (error == LITHE_OK &&
        (scheme->domain_bytes == 0 || hash < LITHE_HASH_SHA2_256 || hash > LITHE_HASH_SHAKE_256 ||
         digest == NULL || digest_len != digest_bytes[hash])) {
        error = LITHE_ERR_ARGUMENT;
    }
    if (error != LITHE_OK) {
        return close_with(state, error, mu, mu_len);
    }
    const uint8_t identifier[] = {6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)hash};
    lithe_shake_absorb(sponge(state), identifier, sizeof identifier, &job.trail);
    lithe_shake_absorb(sponge(state), digest, digest_len, &job.trail);
    state->seal_ = seal(state, &job.trail);
    return lithe_mu_finish(state, mu, mu_len);
}
