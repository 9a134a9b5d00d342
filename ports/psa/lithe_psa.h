/* A transparent PSA driver for ML-DSA, with the prefix lithe_psa. README.md says how to add it.
 *
 * Each entry point has the arguments and the errors of the PSA function of its name, with the key
 * as attributes and a buffer. Any key that is not for ML-DSA gives PSA_ERROR_NOT_SUPPORTED, so that
 * a core can try its next driver. There is no global state, and all memory is on the stack. */
#ifndef LITHE_PSA_H
#define LITHE_PSA_H

#include <psa/crypto.h>

#include "lithe_psa_values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether a key is for ML-DSA and in local storage. */
int lithe_psa_takes(const psa_key_attributes_t *attributes);

psa_status_t lithe_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key,
                                    size_t key_size, size_t *key_length);

psa_status_t lithe_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                                  size_t data_length, uint8_t *key, size_t key_size,
                                  size_t *key_length, size_t *bits);

psa_status_t lithe_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key,
                                         size_t key_length, uint8_t *data, size_t data_size,
                                         size_t *data_length);

psa_status_t lithe_psa_sign_message(const psa_key_attributes_t *attributes, const uint8_t *key,
                                    size_t key_length, psa_algorithm_t alg, const uint8_t *input,
                                    size_t input_length, uint8_t *signature, size_t signature_size,
                                    size_t *signature_length);

psa_status_t lithe_psa_sign_message_with_context(const psa_key_attributes_t *attributes,
                                                 const uint8_t *key, size_t key_length,
                                                 psa_algorithm_t alg, const uint8_t *input,
                                                 size_t input_length, const uint8_t *context,
                                                 size_t context_length, uint8_t *signature,
                                                 size_t signature_size, size_t *signature_length);

psa_status_t lithe_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                 size_t key_length, psa_algorithm_t alg, const uint8_t *hash,
                                 size_t hash_length, uint8_t *signature, size_t signature_size,
                                 size_t *signature_length);

psa_status_t lithe_psa_sign_hash_with_context(const psa_key_attributes_t *attributes,
                                              const uint8_t *key, size_t key_length,
                                              psa_algorithm_t alg, const uint8_t *hash,
                                              size_t hash_length, const uint8_t *context,
                                              size_t context_length, uint8_t *signature,
                                              size_t signature_size, size_t *signature_length);

psa_status_t lithe_psa_verify_message(const psa_key_attributes_t *attributes, const uint8_t *key,
                                      size_t key_length, psa_algorithm_t alg, const uint8_t *input,
                                      size_t input_length, const uint8_t *signature,
                                      size_t signature_length);

psa_status_t lithe_psa_verify_message_with_context(const psa_key_attributes_t *attributes,
                                                   const uint8_t *key, size_t key_length,
                                                   psa_algorithm_t alg, const uint8_t *input,
                                                   size_t input_length, const uint8_t *context,
                                                   size_t context_length, const uint8_t *signature,
                                                   size_t signature_length);

psa_status_t lithe_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key,
                                   size_t key_length, psa_algorithm_t alg, const uint8_t *hash,
                                   size_t hash_length, const uint8_t *signature,
                                   size_t signature_length);

psa_status_t lithe_psa_verify_hash_with_context(const psa_key_attributes_t *attributes,
                                                const uint8_t *key, size_t key_length,
                                                psa_algorithm_t alg, const uint8_t *hash,
                                                size_t hash_length, const uint8_t *context,
                                                size_t context_length, const uint8_t *signature,
                                                size_t signature_length);

#ifdef __cplusplus
}
#endif

#endif
