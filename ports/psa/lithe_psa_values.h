/* The identifiers of ML-DSA in PSA Crypto API 1.5, for a core that lacks them, and its sizes.
 * Include psa/crypto.h too. */
#ifndef LITHE_PSA_VALUES_H
#define LITHE_PSA_VALUES_H

#ifndef PSA_KEY_TYPE_ML_DSA_KEY_PAIR
#define PSA_KEY_TYPE_ML_DSA_KEY_PAIR ((psa_key_type_t)0x7002)
#define PSA_KEY_TYPE_ML_DSA_PUBLIC_KEY ((psa_key_type_t)0x4002)
#define PSA_KEY_TYPE_IS_ML_DSA(type)                                                               \
    ((type) == PSA_KEY_TYPE_ML_DSA_KEY_PAIR || (type) == PSA_KEY_TYPE_ML_DSA_PUBLIC_KEY)
#endif

#ifndef PSA_ALG_ML_DSA
#define PSA_ALG_ML_DSA ((psa_algorithm_t)0x06004400)
#define PSA_ALG_DETERMINISTIC_ML_DSA ((psa_algorithm_t)0x06004500)
#define PSA_ALG_IS_ML_DSA(alg) ((alg) == PSA_ALG_ML_DSA || (alg) == PSA_ALG_DETERMINISTIC_ML_DSA)
#endif

#ifndef PSA_ALG_HASH_ML_DSA
#define PSA_ALG_HASH_ML_DSA(hash) ((psa_algorithm_t)0x06004600 + (hash) % 256U)
#define PSA_ALG_DETERMINISTIC_HASH_ML_DSA(hash) ((psa_algorithm_t)0x06004700 + (hash) % 256U)
#define PSA_ALG_IS_HEDGED_HASH_ML_DSA(alg) ((alg) == PSA_ALG_HASH_ML_DSA(alg))
#define PSA_ALG_IS_DETERMINISTIC_HASH_ML_DSA(alg) ((alg) == PSA_ALG_DETERMINISTIC_HASH_ML_DSA(alg))
#define PSA_ALG_IS_HASH_ML_DSA(alg)                                                                \
    (PSA_ALG_IS_HEDGED_HASH_ML_DSA(alg) || PSA_ALG_IS_DETERMINISTIC_HASH_ML_DSA(alg))
#endif

/* In bytes. A key's bits are 128, 192 or 256, for ML-DSA-44, -65 and -87. */
#define LITHE_PSA_KEY_PAIR_SIZE 32U
#define LITHE_PSA_PUBLIC_KEY_SIZE(bits) ((bits) == 128 ? 1312U : (bits) == 192 ? 1952U : 2592U)
#define LITHE_PSA_SIGNATURE_SIZE(bits) ((bits) == 128 ? 2420U : (bits) == 192 ? 3309U : 4627U)
#define LITHE_PSA_KEY_SIZE(type, bits)                                                             \
    ((type) == PSA_KEY_TYPE_ML_DSA_KEY_PAIR ? LITHE_PSA_KEY_PAIR_SIZE                              \
                                            : LITHE_PSA_PUBLIC_KEY_SIZE(bits))

#endif
