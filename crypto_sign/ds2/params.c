#include "ds2/params.h"

#define SET(weight, bound)                                                                         \
    {.mldsa = {.tau = (weight),                                                                    \
               .commitment_bytes = DS2_HASH_BYTES,                                                 \
               .secret_format = LITHE_FORMAT(3, 2),                                                \
               .stream_start = lithe_shake_stream_start,                                           \
               .stream_read = lithe_shake_read,                                                    \
               .stream_sample = lithe_shake_sample},                                               \
     .product_bound = (bound)}

const ds2_set lithe_ds2_sets[3] = {SET(39, 660), SET(49, 870), SET(60, 1130)};

int lithe_ds2_find_params(ds2_params *params, size_t k, size_t n) {
    if ((k != 4 && k != 6 && k != 8) || n < LITHE_DS2_MIN_SIGNERS ||
        n > (size_t)LITHE_DS2_MAX_SIGNERS(k)) {
        return LITHE_DS2_ERR_PARAMETERS;
    }
    params->par[0] = params->k = (uint8_t)k;
    params->par[1] = params->l = (uint8_t)LITHE_DS2_L_(k);
    params->par[2] = params->n = (uint8_t)n;
    params->g = (uint8_t)LITHE_DS2_G_(k, n);
    params->set = (uint8_t)(k / 2 - 2);
    return LITHE_DS2_OK;
}

int lithe_ds2_read_params(ds2_params *params, const uint8_t par[DS2_PAR_BYTES]) {
    const int error = lithe_ds2_find_params(params, par[0], par[2]);
    return error == LITHE_DS2_OK && par[1] != params->l ? LITHE_DS2_ERR_PARAMETERS : error;
}

size_t lithe_ds2_size(size_t k, size_t n, int item) {
    ds2_params params;
    if (lithe_ds2_find_params(&params, k, n) != LITHE_DS2_OK) {
        return 0;
    }
    switch (item) {
    case LITHE_DS2_SIZE_PUBLIC_KEY:
        return LITHE_DS2_PUBLIC_KEY_BYTES(k);
    case LITHE_DS2_SIZE_SIGNATURE:
        return LITHE_DS2_SIGNATURE_BYTES(k, n);
    case LITHE_DS2_SIZE_GROUP:
        return LITHE_DS2_GROUP_BYTES(k, n);
    case LITHE_DS2_SIZE_MAX_REPLY:
        return LITHE_DS2_MAX_REPLY_BYTES(k);
    case LITHE_DS2_SIZE_SMALL_SIGNER:
        return LITHE_DS2_SMALL_SIGNER_BYTES(k);
    case LITHE_DS2_SIZE_FAST_SIGNER:
        return LITHE_DS2_FAST_SIGNER_BYTES(k);
    case LITHE_DS2_SIZE_VERIFIER:
        return LITHE_DS2_VERIFIER_BYTES(k);
    case LITHE_DS2_SIZE_COORDINATOR:
        return LITHE_DS2_COORDINATOR_BYTES(k, n);
    default:
        return 0;
    }
}
