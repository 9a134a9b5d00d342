/* The driver's keys. A key pair is its seed, and a public key is the bytes of FIPS 204. */
#include <string.h>

#include "driver.h"

static const struct {
    size_t bits;
    const lithe_scheme *scheme;
} levels[] = {{128, &lithe_ml_dsa_44}, {192, &lithe_ml_dsa_65}, {256, &lithe_ml_dsa_87}};
#define LEVELS (sizeof levels / sizeof *levels)

psa_status_t lithe_psa_status(int error) {
    switch (error) {
    case LITHE_OK:
        return PSA_SUCCESS;
    case LITHE_ERR_SIGNATURE:
        return PSA_ERROR_INVALID_SIGNATURE;
    case LITHE_ERR_OUTPUT:
        return PSA_ERROR_BUFFER_TOO_SMALL;
    case LITHE_ERR_ARGUMENT:
    case LITHE_ERR_CONTEXT:
    case LITHE_ERR_KEY:
        return PSA_ERROR_INVALID_ARGUMENT;
    default:
        return PSA_ERROR_CORRUPTION_DETECTED;
    }
}

int lithe_psa_takes(const psa_key_attributes_t *attributes) {
    const psa_key_lifetime_t lifetime = psa_get_key_lifetime(attributes);
    return PSA_KEY_TYPE_IS_ML_DSA(psa_get_key_type(attributes)) &&
           PSA_KEY_LIFETIME_GET_LOCATION(lifetime) == PSA_KEY_LOCATION_LOCAL_STORAGE;
}

static psa_status_t find_scheme(const psa_key_attributes_t *attributes, size_t bits,
                                size_t key_length, const lithe_scheme **scheme) {
    if (!lithe_psa_takes(attributes)) {
        return PSA_ERROR_NOT_SUPPORTED;
    }
    size_t i = 0;
    while (i < LEVELS && levels[i].bits != bits) {
        i++;
    }
    if (i == LEVELS || key_length != LITHE_PSA_KEY_SIZE(psa_get_key_type(attributes), bits)) {
        return PSA_ERROR_INVALID_ARGUMENT;
    }
    *scheme = levels[i].scheme;
    return bits <= LITHE_PSA_MAX_BITS ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t lithe_psa_scheme_of(const psa_key_attributes_t *attributes, size_t key_length,
                                 const lithe_scheme **scheme) {
    return find_scheme(attributes, psa_get_key_bits(attributes), key_length, scheme);
}

static psa_status_t copy(uint8_t *out, size_t size, size_t *written, const uint8_t *in,
                         size_t length) {
    if (size < length) {
        return PSA_ERROR_BUFFER_TOO_SMALL;
    }
    memmove(out, in, length);
    *written = length;
    return PSA_SUCCESS;
}

psa_status_t lithe_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key,
                                    size_t key_size, size_t *key_length) {
    const lithe_scheme *scheme = NULL;
    /* No public key has this length, so only a key pair passes. */
    psa_status_t status = lithe_psa_scheme_of(attributes, LITHE_SEED_BYTES, &scheme);
    if (status != PSA_SUCCESS) {
        return status;
    }
    if (key_size < LITHE_SEED_BYTES) {
        return PSA_ERROR_BUFFER_TOO_SMALL;
    }
    status = psa_generate_random(key, LITHE_SEED_BYTES);
    if (status == PSA_SUCCESS) {
        *key_length = LITHE_SEED_BYTES;
    } else {
        lithe_wipe(key, key_size);
    }
    return status;
}

psa_status_t lithe_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                                  size_t data_length, uint8_t *key, size_t key_size,
                                  size_t *key_length, size_t *bits) {
    /* A public key's length tells its level. A seed's does not. */
    size_t found = psa_get_key_bits(attributes);
    for (size_t i = 0; i < LEVELS && found == 0; i++) {
        found = data_length == LITHE_PSA_PUBLIC_KEY_SIZE(levels[i].bits) ? levels[i].bits : 0;
    }
    const lithe_scheme *scheme = NULL;
    psa_status_t status = find_scheme(attributes, found, data_length, &scheme);
    if (status == PSA_SUCCESS && !is_key_pair(attributes)) {
        status = lithe_psa_status(lithe_check_public_key(scheme, data, data_length));
    }
    if (status == PSA_SUCCESS) {
        status = copy(key, key_size, key_length, data, data_length);
    }
    if (status == PSA_SUCCESS) {
        *bits = found;
    }
    return status;
}

psa_status_t lithe_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key,
                                         size_t key_length, uint8_t *data, size_t data_size,
                                         size_t *data_length) {
    const lithe_scheme *scheme = NULL;
    *data_length = 0;
    const psa_status_t status = lithe_psa_scheme_of(attributes, key_length, &scheme);
    if (status != PSA_SUCCESS) {
        return status;
    }
    if (!is_key_pair(attributes)) {
        return copy(data, data_size, data_length, key, key_length);
    }
    LITHE_WORKSPACE(work, LARGEST(KEY_WORK));
    const int error =
        lithe_public_from_seed(scheme, data, data_size, key, key_length, work, sizeof work);
    *data_length = error == LITHE_OK ? lithe_size(scheme, LITHE_SIZE_PUBLIC_KEY) : 0;
    return lithe_psa_status(error);
}
