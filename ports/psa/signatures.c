/* The driver's signatures. Every way to sign or verify first reduces its input to mu. */
#include "driver.h"

/* It keeps large frames apart. */
#ifdef __GNUC__
#define NOINLINE __attribute__((noinline))
#else
#define NOINLINE
#endif

typedef struct {
    const psa_key_attributes_t *attributes;
    const uint8_t *key;
    size_t key_length;
    psa_algorithm_t alg;
    enum { MESSAGE, HASH } kind;
    const uint8_t *input;
    size_t input_length;
    const uint8_t *context;
    size_t context_length;
} request;

#define MAX_DIGEST_BYTES 64

/* By the last byte of PSA's identifier. Older cores have no names for some of these. */
static const uint8_t hashes[] = {
    [0x08] = LITHE_HASH_SHA2_224,     [0x09] = LITHE_HASH_SHA2_256,
    [0x0A] = LITHE_HASH_SHA2_384,     [0x0B] = LITHE_HASH_SHA2_512,
    [0x0C] = LITHE_HASH_SHA2_512_224, [0x0D] = LITHE_HASH_SHA2_512_256,
    [0x10] = LITHE_HASH_SHA3_224,     [0x11] = LITHE_HASH_SHA3_256,
    [0x12] = LITHE_HASH_SHA3_384,     [0x13] = LITHE_HASH_SHA3_512,
    [0x15] = LITHE_HASH_SHAKE_256,    [0x16] = LITHE_HASH_SHAKE_128,
};

static psa_algorithm_t hash_of(psa_algorithm_t alg) {
    return PSA_ALG_CATEGORY_HASH | (alg & PSA_ALG_HASH_MASK);
}

static psa_status_t check(const request *r, const lithe_scheme **scheme) {
    const psa_status_t status = lithe_psa_scheme_of(r->attributes, r->key_length, scheme);
    if (status != PSA_SUCCESS) {
        return status;
    }
    if (!PSA_ALG_IS_HASH_ML_DSA(r->alg)) {
        return PSA_ALG_IS_ML_DSA(r->alg) && r->kind == MESSAGE ? PSA_SUCCESS
                                                               : PSA_ERROR_INVALID_ARGUMENT;
    }
    const size_t hash = r->alg & PSA_ALG_HASH_MASK;
    if (hash_of(r->alg) == PSA_ALG_ANY_HASH) {
        return PSA_ERROR_INVALID_ARGUMENT;
    }
    return hash < sizeof hashes && hashes[hash] != 0 ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

/* `key` is the public key or its tr. */
NOINLINE static psa_status_t make_mu(const request *r, const lithe_scheme *scheme,
                                     uint8_t mu[LITHE_MU_BYTES], const uint8_t *key,
                                     size_t key_length) {
    lithe_mu_state state;
    if (PSA_ALG_IS_ML_DSA(r->alg)) {
        int error = lithe_mu_init(&state, scheme, r->context, r->context_length, key, key_length);
        if (error == LITHE_OK) {
            error = lithe_mu_update(&state, r->input, r->input_length);
        }
        return lithe_psa_status(error == LITHE_OK ? lithe_mu_finish(&state, mu, LITHE_MU_BYTES)
                                                  : error);
    }
    uint8_t computed[MAX_DIGEST_BYTES];
    const uint8_t *digest = r->input;
    size_t length = r->input_length;
    if (r->kind == MESSAGE) {
        digest = computed;
        const psa_status_t status = psa_hash_compute(hash_of(r->alg), r->input, r->input_length,
                                                     computed, sizeof computed, &length);
        if (status != PSA_SUCCESS) {
            return status;
        }
    }
    return lithe_psa_status(lithe_mu_of_digest(&state, scheme, mu, LITHE_MU_BYTES,
                                               hashes[r->alg & PSA_ALG_HASH_MASK], digest, length,
                                               r->context, r->context_length, key, key_length));
}

/* It is apart from signing, so that the two workspaces are never on the stack at once. */
NOINLINE static int make_tr(const request *r, const lithe_scheme *scheme,
                            uint8_t tr[LITHE_TR_BYTES]) {
    LITHE_WORKSPACE(work, LARGEST(KEYGEN_TO_WORK));
    return lithe_tr_of_key(scheme, tr, LITHE_TR_BYTES, r->key, r->key_length, work, sizeof work);
}

NOINLINE static psa_status_t sign_mu(const request *r, const lithe_scheme *scheme,
                                     const uint8_t mu[LITHE_MU_BYTES], uint8_t *signature,
                                     size_t size) {
    uint8_t rnd[LITHE_RND_BYTES];
    const int hedged = r->alg == PSA_ALG_ML_DSA || PSA_ALG_IS_HEDGED_HASH_ML_DSA(r->alg);
    psa_status_t status = hedged ? psa_generate_random(rnd, sizeof rnd) : PSA_SUCCESS;
    if (status == PSA_SUCCESS) {
        LITHE_WORKSPACE(work, LARGEST(SIGN_SEED_WORK));
        status = lithe_psa_status(lithe_sign_seed_mu(scheme, signature, size, mu, LITHE_MU_BYTES,
                                                     r->key, r->key_length, hedged ? rnd : NULL,
                                                     hedged ? sizeof rnd : 0, work, sizeof work));
    }
    lithe_wipe(rnd, sizeof rnd);
    return status;
}

/* PSA lets the signature overlap the input and the context, which are done with once mu is made. */
static psa_status_t sign(const request *r, uint8_t *signature, size_t size, size_t *length) {
    const lithe_scheme *scheme = NULL;
    uint8_t tr[LITHE_TR_BYTES], mu[LITHE_MU_BYTES];
    psa_status_t status = check(r, &scheme);
    if (status == PSA_SUCCESS) {
        status = is_key_pair(r->attributes) ? lithe_psa_status(make_tr(r, scheme, tr))
                                            : PSA_ERROR_INVALID_ARGUMENT;
    }
    if (status == PSA_SUCCESS) {
        status = make_mu(r, scheme, mu, tr, sizeof tr);
    }
    if (status == PSA_SUCCESS) {
        status = sign_mu(r, scheme, mu, signature, size);
    }
    *length = status == PSA_SUCCESS ? lithe_size(scheme, LITHE_SIZE_SIGNATURE) : 0;
    return status;
}

NOINLINE static psa_status_t verify_under(const request *r, const lithe_scheme *scheme,
                                          const uint8_t *pk, size_t pk_length,
                                          const uint8_t *signature, size_t length) {
    uint8_t mu[LITHE_MU_BYTES];
    const psa_status_t status = make_mu(r, scheme, mu, pk, pk_length);
    if (status != PSA_SUCCESS) {
        return status;
    }
    LITHE_WORKSPACE(work, LARGEST(VERIFY_WORK));
    return lithe_psa_status(lithe_verify_mu(scheme, signature, length, mu, sizeof mu, pk, pk_length,
                                            work, sizeof work));
}

/* Only this way to verify needs room for a public key. */
NOINLINE static psa_status_t verify_with_pair(const request *r, const lithe_scheme *scheme,
                                              const uint8_t *signature, size_t length) {
    uint8_t pk[LARGEST(PUBLIC_KEY)];
    size_t pk_length = 0;
    const psa_status_t status = lithe_psa_export_public_key(r->attributes, r->key, r->key_length,
                                                            pk, sizeof pk, &pk_length);
    return status == PSA_SUCCESS ? verify_under(r, scheme, pk, pk_length, signature, length)
                                 : status;
}

static psa_status_t verify(const request *r, const uint8_t *signature, size_t length) {
    const lithe_scheme *scheme = NULL;
    const psa_status_t status = check(r, &scheme);
    if (status != PSA_SUCCESS) {
        return status;
    }
    return is_key_pair(r->attributes)
               ? verify_with_pair(r, scheme, signature, length)
               : verify_under(r, scheme, r->key, r->key_length, signature, length);
}

psa_status_t lithe_psa_sign_message_with_context(const psa_key_attributes_t *attributes,
                                                 const uint8_t *key, size_t key_length,
                                                 psa_algorithm_t alg, const uint8_t *input,
                                                 size_t input_length, const uint8_t *context,
                                                 size_t context_length, uint8_t *signature,
                                                 size_t signature_size, size_t *signature_length) {
    const request r = {attributes, key,          key_length, alg,           MESSAGE,
                       input,      input_length, context,    context_length};
    return sign(&r, signature, signature_size, signature_length);
}

psa_status_t lithe_psa_sign_message(const psa_key_attributes_t *attributes, const uint8_t *key,
                                    size_t key_length, psa_algorithm_t alg, const uint8_t *input,
                                    size_t input_length, uint8_t *signature, size_t signature_size,
                                    size_t *signature_length) {
    return lithe_psa_sign_message_with_context(attributes, key, key_length, alg, input,
                                               input_length, NULL, 0, signature, signature_size,
                                               signature_length);
}

psa_status_t lithe_psa_sign_hash_with_context(const psa_key_attributes_t *attributes,
                                              const uint8_t *key, size_t key_length,
                                              psa_algorithm_t alg, const uint8_t *hash,
                                              size_t hash_length, const uint8_t *context,
                                              size_t context_length, uint8_t *signature,
                                              size_t signature_size, size_t *signature_length) {
    const request r = {attributes, key,         key_length, alg,           HASH,
                       hash,       hash_length, context,    context_length};
    return sign(&r, signature, signature_size, signature_length);
}

psa_status_t lithe_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                 size_t key_length, psa_algorithm_t alg, const uint8_t *hash,
                                 size_t hash_length, uint8_t *signature, size_t signature_size,
                                 size_t *signature_length) {
    return lithe_psa_sign_hash_with_context(attributes, key, key_length, alg, hash, hash_length,
                                            NULL, 0, signature, signature_size, signature_length);
}

psa_status_t lithe_psa_verify_message_with_context(const psa_key_attributes_t *attributes,
                                                   const uint8_t *key, size_t key_length,
                                                   psa_algorithm_t alg, const uint8_t *input,
                                                   size_t input_length, const uint8_t *context,
                                                   size_t context_length, const uint8_t *signature,
                                                   size_t signature_length) {
    const request r = {attributes, key,          key_length, alg,           MESSAGE,
                       input,      input_length, context,    context_length};
    return verify(&r, signature, signature_length);
}

psa_status_t lithe_psa_verify_message(const psa_key_attributes_t *attributes, const uint8_t *key,
                                      size_t key_length, psa_algorithm_t alg, const uint8_t *input,
                                      size_t input_length, const uint8_t *signature,
                                      size_t signature_length) {
    return lithe_psa_verify_message_with_context(attributes, key, key_length, alg, input,
                                                 input_length, NULL, 0, signature,
                                                 signature_length);
}

psa_status_t lithe_psa_verify_hash_with_context(const psa_key_attributes_t *attributes,
                                                const uint8_t *key, size_t key_length,
                                                psa_algorithm_t alg, const uint8_t *hash,
                                                size_t hash_length, const uint8_t *context,
                                                size_t context_length, const uint8_t *signature,
                                                size_t signature_length) {
    const request r = {attributes, key,         key_length, alg,           HASH,
                       hash,       hash_length, context,    context_length};
    return verify(&r, signature, signature_length);
}

psa_status_t lithe_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                   size_t key_length, psa_algorithm_t alg, const uint8_t *hash,
                                   size_t hash_length, const uint8_t *signature,
                                   size_t signature_length) {
    return lithe_psa_verify_hash_with_context(attributes, key, key_length, alg, hash, hash_length,
                                              NULL, 0, signature, signature_length);
}
