/* Stands before a folder's api.h, and gives the programs its sizes and functions by plain names.
 * The functions may be macros themselves, so they are only ever called. */
#ifndef PQM4_HARNESS_API_H
#define PQM4_HARNESS_API_H

#include <stddef.h>
#include <stdint.h>

#define FOLDER_PASTE(prefix, name) prefix##name
#define FOLDER_JOIN(prefix, name) FOLDER_PASTE(prefix, name)

/* An api.h may bring all its scheme's types along, so it is kept from the programs' names. */
#define public_key folder_public_key
#define secret_key folder_secret_key
#define message folder_message
#define keypair folder_keypair
#define sign folder_sign
#define verify folder_verify
#define encaps folder_encaps
#define decaps folder_decaps
#define ciphertext folder_ciphertext

#include_next "api.h"

#ifdef FOLDER_HAS_NAMESPACE
#define FOLDER_NAME(name) FOLDER_JOIN(MUPQ_NAMESPACE, name)
#define crypto_sign_keypair(...) FOLDER_NAME(crypto_sign_keypair)(__VA_ARGS__)
#define crypto_sign(...) FOLDER_NAME(crypto_sign)(__VA_ARGS__)
#define crypto_sign_open(...) FOLDER_NAME(crypto_sign_open)(__VA_ARGS__)
#define crypto_sign_signature_ctx(...) FOLDER_NAME(crypto_sign_signature_ctx)(__VA_ARGS__)
#define crypto_sign_verify_ctx(...) FOLDER_NAME(crypto_sign_verify_ctx)(__VA_ARGS__)
#define crypto_kem_keypair(...) FOLDER_NAME(crypto_kem_keypair)(__VA_ARGS__)
#define crypto_kem_enc(...) FOLDER_NAME(crypto_kem_enc)(__VA_ARGS__)
#define crypto_kem_dec(...) FOLDER_NAME(crypto_kem_dec)(__VA_ARGS__)
#else
#define FOLDER_NAME(name) name
#endif

/* The sizes are worked out now, since they may rest on the names that are given back below. */
enum {
    FOLDER_PUBLIC_KEY_BYTES = FOLDER_NAME(CRYPTO_PUBLICKEYBYTES),
    FOLDER_SECRET_KEY_BYTES = FOLDER_NAME(CRYPTO_SECRETKEYBYTES),
    FOLDER_BYTES = FOLDER_NAME(CRYPTO_BYTES)
};
#undef CRYPTO_PUBLICKEYBYTES
#undef CRYPTO_SECRETKEYBYTES
#undef CRYPTO_BYTES
#define CRYPTO_PUBLICKEYBYTES FOLDER_PUBLIC_KEY_BYTES
#define CRYPTO_SECRETKEYBYTES FOLDER_SECRET_KEY_BYTES
#define CRYPTO_BYTES FOLDER_BYTES

#ifdef FAMILY_kem
enum { FOLDER_CIPHERTEXT_BYTES = FOLDER_NAME(CRYPTO_CIPHERTEXTBYTES) };
#undef CRYPTO_CIPHERTEXTBYTES
#define CRYPTO_CIPHERTEXTBYTES FOLDER_CIPHERTEXT_BYTES
#endif

#undef public_key
#undef secret_key
#undef message
#undef keypair
#undef sign
#undef verify
#undef encaps
#undef decaps
#undef ciphertext
#undef ROUNDS
#undef VECTORS
#undef ALIGNED
#undef BUFFER
#undef MESSAGE_BYTES
#undef SIGNED_BYTES

#include "pqm4/harness/heap.h"

#define ADAPTER_ATTACHED_ONLY
#define ADAPTER_HAS_HEAP

#endif
