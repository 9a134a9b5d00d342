/* What the driver's two files share. */
#ifndef LITHE_PSA_DRIVER_H
#define LITHE_PSA_DRIVER_H

#include "lithe.h"
#include "lithe_psa.h"

/* The highest level sets the size of every frame. */
#ifndef LITHE_PSA_MAX_BITS
#define LITHE_PSA_MAX_BITS 256
#endif
#if LITHE_PSA_MAX_BITS == 128
#define LARGEST(ITEM) LITHE_##ITEM##_BYTES(ML_DSA_44)
#elif LITHE_PSA_MAX_BITS == 192
#define LARGEST(ITEM) LITHE_##ITEM##_BYTES(ML_DSA_65)
#elif LITHE_PSA_MAX_BITS == 256
#define LARGEST(ITEM) LITHE_##ITEM##_BYTES(ML_DSA_87)
#else
#error "LITHE_PSA_MAX_BITS must be 128, 192 or 256"
#endif

static inline int is_key_pair(const psa_key_attributes_t *attributes) {
    return psa_get_key_type(attributes) == PSA_KEY_TYPE_ML_DSA_KEY_PAIR;
}

/* Finds the scheme of a key that the core holds, and checks the key's length. */
psa_status_t lithe_psa_scheme_of(const psa_key_attributes_t *attributes, size_t key_length,
                                 const lithe_scheme **scheme);

psa_status_t lithe_psa_status(int error);

#endif
