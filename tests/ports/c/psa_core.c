/* What the driver needs of a PSA core. The tests supply both functions from Python. */
#include <psa/crypto.h>

psa_status_t (*draw)(uint8_t *out, size_t size);
size_t (*digest)(psa_algorithm_t alg, const uint8_t *input, size_t length, uint8_t *out);

psa_status_t psa_generate_random(uint8_t *output, size_t output_size) {
    return draw(output, output_size);
}

psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t *input, size_t input_length,
                              uint8_t *hash, size_t hash_size, size_t *hash_length) {
    *hash_length = hash_size >= 64 ? digest(alg, input, input_length, hash) : 0;
    return *hash_length != 0 ? PSA_SUCCESS : PSA_ERROR_NOT_SUPPORTED;
}

const psa_key_attributes_t *attributes(psa_key_type_t type, size_t bits,
                                       psa_key_lifetime_t lifetime) {
    static psa_key_attributes_t kept;
    psa_key_attributes_t made = psa_key_attributes_init();
    psa_set_key_type(&made, type);
    psa_set_key_bits(&made, bits);
    psa_set_key_lifetime(&made, lifetime);
    kept = made;
    return &kept;
}
