/* Lithe: ML-DSA (FIPS 204) for microcontrollers. SPDX-License-Identifier: Apache-2.0 OR MIT
 *
 * Rules for every function:
 * - It returns LITHE_OK or a LITHE_ERR_ value, unless it says otherwise. After an error its
 *   outputs are zero.
 * - Byte buffers may have any alignment. An input length must be exact; an output length is a
 *   capacity. A pointer may be NULL only where its length is 0.
 * - Outputs and the workspace overlap no other argument.
 * - Keys, seeds, signatures, mu, rnd and the workspace must hold still during a call. Some are read
 *   more than once, and whoever can change one between two reads can forge a signature, or learn
 *   the key. So copy them out of memory that others can write, such as external flash, or use
 *   lithe_verify_from. A message, a context and a digest are read once, except by
 *   lithe_sign_checked.
 * - `work` is scratch memory, aligned as a uint32_t. Once accepted, it is wiped before the call
 *   returns, except between the steps of a signature.
 * - There is no global state, so calls with separate workspaces may run at the same time.
 */
#ifndef LITHE_H
#define LITHE_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "lithe_config.h"
#include "lithe_names.h"
#include "lithe_sizes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LITHE_VERSION_MAJOR 0
#define LITHE_VERSION_MINOR 2
#define LITHE_VERSION_PATCH 0
#define LITHE_VERSION_STRING "0.2.0"

enum {
    LITHE_OK = 0,
    LITHE_ERR_SIGNATURE = -1, /* the signature is not valid, or has the wrong length */
    LITHE_ERR_ARGUMENT =
        -2,                /* NULL, an unknown hash, or a wrong length of seed, rnd, mu or digest */
    LITHE_ERR_KEY = -3,    /* a key of the wrong length or scheme, or with bad contents */
    LITHE_ERR_OUTPUT = -4, /* an output buffer is too short */
    LITHE_ERR_WORKSPACE = -5, /* the workspace is too short or misaligned */
    LITHE_ERR_CONTEXT = -6,   /* the context is longer than the scheme allows */
    LITHE_ERR_ATTEMPTS = -7,  /* every signing attempt was rejected: a fault or a bad key */
    LITHE_ERR_VERSION = -8,   /* a prepared key in a format that this release does not know */
    LITHE_ERR_STATE = -9,     /* a state that was never started, has ended, or was changed */
    LITHE_ERR_AGAIN = -10,    /* lithe_sign_step has no signature yet: call it again */
    LITHE_ERR_FAULT = -11,    /* a check of the library's own results failed */
    LITHE_ERR_IO = -12        /* a sink or a source has failed */
};

/* A short English description of a return value. */
const char *lithe_error_text(int error);

/* Zeroes your own seeds and keys, in a way that the compiler cannot drop. NULL is ignored. */
void lithe_wipe(void *memory, size_t length);

/* Schemes. The linker drops those that a program does not name. */

typedef struct lithe_scheme lithe_scheme;
extern const lithe_scheme lithe_ml_dsa_44, lithe_ml_dsa_65, lithe_ml_dsa_87;

/* Dilithium round 3.1, for research and old data. It takes no context and no digest. */
extern const lithe_scheme lithe_dilithium2, lithe_dilithium3, lithe_dilithium5;
extern const lithe_scheme lithe_dilithium2_aes, lithe_dilithium3_aes, lithe_dilithium5_aes;

/* Sizes in bytes, as constants. NAME is a scheme in capitals: ML_DSA_44, DILITHIUM2_AES, ... */

#define LITHE_SEED_BYTES 32
#define LITHE_RND_BYTES 32
#define LITHE_DILITHIUM_RND_BYTES 64 /* in place of LITHE_RND_BYTES, for round 3.1 */
#define LITHE_MU_BYTES 64
#define LITHE_TR_BYTES 64
#define LITHE_MAX_CONTEXT_BYTES 255

#define LITHE_PUBLIC_KEY_BYTES(NAME) LITHE_SIZE_(PUBLIC_KEY, NAME) /* 1312, 1952, 2592 */
#define LITHE_SECRET_KEY_BYTES(NAME) LITHE_SIZE_(SECRET_KEY, NAME) /* 2560, 4032, 4896 */
#define LITHE_SIGNATURE_BYTES(NAME) LITHE_SIZE_(SIGNATURE, NAME)   /* 2420, 3309, 4627 */
#define LITHE_PREPARED_PUBLIC_KEY_BYTES(NAME) LITHE_SIZE_(PREPARED_PUBLIC_KEY, NAME)
#define LITHE_PREPARED_SECRET_KEY_BYTES(NAME) LITHE_SIZE_(PREPARED_SECRET_KEY, NAME)

/* Workspaces depend on the implementation. One that suits a level suits those below it. An elastic
 * implementation signs faster if it is given more. */
#define LITHE_KEYGEN_WORK_BYTES(NAME) LITHE_SIZE_(KEYGEN_WORK, NAME)
#define LITHE_SIGN_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_WORK, NAME)
#define LITHE_VERIFY_WORK_BYTES(NAME) LITHE_SIZE_(VERIFY_WORK, NAME)
#define LITHE_SIGN_PREPARED_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_PREPARED_WORK, NAME)
#define LITHE_VERIFY_PREPARED_WORK_BYTES(NAME) LITHE_SIZE_(VERIFY_PREPARED_WORK, NAME)
#define LITHE_PREPARE_WORK_BYTES(NAME) LITHE_SIZE_(PREPARE_WORK, NAME)
#define LITHE_SIGN_SEED_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_SEED_WORK, NAME)
#define LITHE_SIGN_STEPS_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_STEPS_WORK, NAME)
#define LITHE_KEY_WORK_BYTES(NAME) LITHE_SIZE_(KEY_WORK, NAME)
#define LITHE_PAIR_TEST_WORK_BYTES(NAME) LITHE_SIZE_(PAIR_TEST_WORK, NAME)
#define LITHE_SELF_TEST_WORK_BYTES(NAME) LITHE_SIZE_(SELF_TEST_WORK, NAME)
#define LITHE_SIGN_TO_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_WORK, NAME)
#define LITHE_SIGN_IN_PLACE_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_IN_PLACE_WORK, NAME)
#define LITHE_SIGN_SEED_IN_PLACE_WORK_BYTES(NAME) LITHE_SIZE_(SIGN_SEED_IN_PLACE_WORK, NAME)
#define LITHE_KEYGEN_TO_WORK_BYTES(NAME) LITHE_SIZE_(KEYGEN_TO_WORK, NAME)
#define LITHE_VERIFY_FROM_WORK_BYTES(NAME) LITHE_SIZE_(VERIFY_FROM_WORK, NAME)

/* Declares an aligned workspace: LITHE_WORKSPACE(work, LITHE_SIGN_WORK_BYTES(ML_DSA_65)); */
#define LITHE_WORKSPACE(variable, bytes) uint32_t variable[((bytes) + 3) / 4]

/* The same sizes for a scheme chosen at run time. 0 for a NULL scheme or an unknown item. */

enum {
    LITHE_SIZE_PUBLIC_KEY = 0,
    LITHE_SIZE_SECRET_KEY = 1,
    LITHE_SIZE_SIGNATURE = 2,
    LITHE_SIZE_PREPARED_PUBLIC_KEY = 3,
    LITHE_SIZE_PREPARED_SECRET_KEY = 4,
    LITHE_SIZE_KEYGEN_WORK = 5,
    LITHE_SIZE_SIGN_WORK = 6,
    LITHE_SIZE_VERIFY_WORK = 7,
    LITHE_SIZE_SIGN_PREPARED_WORK = 8,
    LITHE_SIZE_VERIFY_PREPARED_WORK = 9,
    LITHE_SIZE_PREPARE_WORK = 10,
    LITHE_SIZE_SIGN_SEED_WORK = 11,
    LITHE_SIZE_SIGN_STEPS_WORK = 12,
    LITHE_SIZE_KEY_WORK = 13,
    LITHE_SIZE_PAIR_TEST_WORK = 14,
    LITHE_SIZE_SELF_TEST_WORK = 15,
    LITHE_SIZE_SIGN_TO_WORK = 16,
    LITHE_SIZE_SIGN_IN_PLACE_WORK = 17,
    LITHE_SIZE_SIGN_SEED_IN_PLACE_WORK = 18,
    LITHE_SIZE_KEYGEN_TO_WORK = 19,
    LITHE_SIZE_VERIFY_FROM_WORK = 20
};

size_t lithe_size(const lithe_scheme *scheme, int item);

/* Keys and signatures. */

/* Derives a key pair from LITHE_SEED_BYTES secret random bytes (FIPS 204, Algorithm 6). */
int lithe_keygen(const lithe_scheme *scheme, uint8_t *pk, size_t pk_len, uint8_t *sk, size_t sk_len,
                 const uint8_t *seed, size_t seed_len, void *work, size_t work_len);

/* Signs a message under a context (Algorithm 2). LITHE_RND_BYTES fresh random bytes in `rnd` give
 * a hedged signature, which FIPS 204 recommends; rnd_len = 0 gives a deterministic one. */
int lithe_sign(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *msg,
               size_t msg_len, const uint8_t *ctx, size_t ctx_len, const uint8_t *sk, size_t sk_len,
               const uint8_t *rnd, size_t rnd_len, void *work, size_t work_len);

/* Returns LITHE_OK only for a valid signature (Algorithm 3). Every way to verify gives
 * LITHE_ERR_KEY for a public key that is all 0x00 or all 0xFF, since anyone can sign under those.
 */
int lithe_verify(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                 size_t msg_len, const uint8_t *ctx, size_t ctx_len, const uint8_t *pk,
                 size_t pk_len, void *work, size_t work_len);

/* Messages by their representative mu, LITHE_MU_BYTES long (Algorithm 7, line 6). It may come from
 * the functions below or from another machine. A function that ends in _mu takes the workspace of
 * the one that does not. */

int lithe_sign_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *mu,
                  size_t mu_len, const uint8_t *sk, size_t sk_len, const uint8_t *rnd,
                  size_t rnd_len, void *work, size_t work_len);

int lithe_verify_mu(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                    const uint8_t *mu, size_t mu_len, const uint8_t *pk, size_t pk_len, void *work,
                    size_t work_len);

/* A message in pieces: init, update any number of times, finish. `key` is the public or the secret
 * key, prepared or not, or its tr; all give the same mu. Finishing, any error, or a change to the
 * state between calls ends the state. */

typedef struct {
    uint32_t sponge_[51], seal_; /* private */
} lithe_mu_state;

int lithe_mu_init(lithe_mu_state *state, const lithe_scheme *scheme, const uint8_t *ctx,
                  size_t ctx_len, const uint8_t *key, size_t key_len);
int lithe_mu_update(lithe_mu_state *state, const uint8_t *piece, size_t piece_len);
int lithe_mu_finish(lithe_mu_state *state, uint8_t *mu, size_t mu_len);

/* The mu of HashML-DSA (Algorithms 4 and 5), from the caller's digest. `state` is scratch. */

enum {
    LITHE_HASH_SHA2_256 = 1,
    LITHE_HASH_SHA2_384 = 2,
    LITHE_HASH_SHA2_512 = 3,
    LITHE_HASH_SHA2_224 = 4,
    LITHE_HASH_SHA2_512_224 = 5,
    LITHE_HASH_SHA2_512_256 = 6,
    LITHE_HASH_SHA3_224 = 7,
    LITHE_HASH_SHA3_256 = 8,
    LITHE_HASH_SHA3_384 = 9,
    LITHE_HASH_SHA3_512 = 10,
    LITHE_HASH_SHAKE_128 = 11, /* 32 bytes of it */
    LITHE_HASH_SHAKE_256 = 12  /* 64 bytes */
};

int lithe_mu_of_digest(lithe_mu_state *state, const lithe_scheme *scheme, uint8_t *mu,
                       size_t mu_len, int hash, const uint8_t *digest, size_t digest_len,
                       const uint8_t *ctx, size_t ctx_len, const uint8_t *key, size_t key_len);

/* Writes tr, the LITHE_TR_BYTES of the public key's hash, from a key in any form or from a seed.
 * Takes LITHE_KEYGEN_TO_WORK_BYTES. In round 3.1, tr has 32 bytes and zeros follow it. Every call
 * takes all 64, since 32 bytes alone are a seed. */
int lithe_tr_of_key(const lithe_scheme *scheme, uint8_t *tr, size_t tr_len, const uint8_t *key,
                    size_t key_len, void *work, size_t work_len);

/* Signing with the seed of lithe_keygen in place of the secret key, with the same results. They
 * take LITHE_SIGN_SEED_WORK_BYTES. */

int lithe_sign_seed(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *msg,
                    size_t msg_len, const uint8_t *ctx, size_t ctx_len, const uint8_t *seed,
                    size_t seed_len, const uint8_t *rnd, size_t rnd_len, void *work,
                    size_t work_len);

int lithe_sign_seed_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *mu,
                       size_t mu_len, const uint8_t *seed, size_t seed_len, const uint8_t *rnd,
                       size_t rnd_len, void *work, size_t work_len);

/* Signing in steps of one attempt, with the results of lithe_sign_mu. Call start, then call step
 * with the same key while it returns LITHE_ERR_AGAIN. Meanwhile `sig` is zero, and `work`, of
 * LITHE_SIGN_STEPS_WORK_BYTES, is as secret as the key. Any other result wipes it, and so does
 * abort. A step gives LITHE_ERR_STATE if anything has changed `work` since the last call. */

int lithe_sign_start(const lithe_scheme *scheme, const uint8_t *mu, size_t mu_len,
                     const uint8_t *sk, size_t sk_len, const uint8_t *rnd, size_t rnd_len,
                     void *work, size_t work_len);
int lithe_sign_step(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *sk,
                    size_t sk_len, void *work, size_t work_len);
int lithe_sign_abort(void *work, size_t work_len);

/* Calls that need no buffer for a key or a signature.
 *
 * A callback returns 0, or anything else to end the call with LITHE_ERR_IO. After any error, throw
 * away what a sink has taken. `bytes` is valid only until the callback returns. A callback must
 * leave the workspace alone; if it lends that to another call, the result is LITHE_ERR_STATE. */

typedef struct {
    int (*write)(void *user, size_t offset, const uint8_t *bytes, size_t len);
    void *user;
} lithe_sink;

typedef struct {
    int (*read)(void *user, size_t offset, uint8_t *bytes, size_t len);
    void *user;
} lithe_source;

/* These two give the signature of lithe_sign_mu. `key` is a secret key, a seed or a prepared key,
 * told apart by its length. */

/* Writes the signature once, in order, and only after it is accepted. Takes
 * LITHE_SIGN_TO_WORK_BYTES, or for a seed LITHE_SIGN_SEED_WORK_BYTES. */
int lithe_sign_to(const lithe_scheme *scheme, const lithe_sink *sig, const uint8_t *mu,
                  size_t mu_len, const uint8_t *key, size_t key_len, const uint8_t *rnd,
                  size_t rnd_len, void *work, size_t work_len);

/* Leaves the signature at the start of `work`, and zeros in all the rest. Takes
 * LITHE_SIGN_IN_PLACE_WORK_BYTES, or for a seed LITHE_SIGN_SEED_IN_PLACE_WORK_BYTES. */
int lithe_sign_in_place(const lithe_scheme *scheme, const uint8_t *mu, size_t mu_len,
                        const uint8_t *key, size_t key_len, const uint8_t *rnd, size_t rnd_len,
                        void *work, size_t work_len);

/* Writes each byte of the keys of lithe_keygen once, and those of the public key in order. Every
 * offset and length is a multiple of 8. Either sink may be NULL. */
int lithe_keygen_to(const lithe_scheme *scheme, const lithe_sink *pk, const lithe_sink *sk,
                    const uint8_t *seed, size_t seed_len, void *work, size_t work_len);

/* Verifies, and trusts only mu and tr: the sources may answer differently at each read. It reads
 * the public key once, in order, and gives LITHE_ERR_KEY if that is not the key of tr. */
int lithe_verify_from(const lithe_scheme *scheme, const lithe_source *sig, const uint8_t *mu,
                      size_t mu_len, const lithe_source *pk, const uint8_t *tr, size_t tr_len,
                      void *work, size_t work_len);

/* Imported keys. A workspace here is of LITHE_KEY_WORK_BYTES. */

/* LITHE_ERR_KEY for a key that is partly erased or zeroed, or is otherwise so far from random that
 * anyone might sign under it. It cannot see a few changed bits. */
int lithe_check_public_key(const lithe_scheme *scheme, const uint8_t *pk, size_t pk_len);

/* Checks the ranges of s1 and s2, and that t0 and tr follow from them. Nothing depends on K, so it
 * is refused only if it is partly blank. */
int lithe_check_secret_key(const lithe_scheme *scheme, const uint8_t *sk, size_t sk_len, void *work,
                           size_t work_len);

/* Writes the public key of a secret key, after the checks of lithe_check_secret_key. */
int lithe_public_from_secret(const lithe_scheme *scheme, uint8_t *pk, size_t pk_len,
                             const uint8_t *sk, size_t sk_len, void *work, size_t work_len);

int lithe_public_from_seed(const lithe_scheme *scheme, uint8_t *pk, size_t pk_len,
                           const uint8_t *seed, size_t seed_len, void *work, size_t work_len);

/* Checks against faults. */

/* The hardened calls withstand any one skipped instruction. `key` is in any form, told apart by
 * its length, and takes the workspace of the plain call for that form. Computing mu is not
 * hardened, and one skip there can give the mu of another message: compute it twice, and compare.
 */

/* Gives the same signature as lithe_sign_mu, from a secret key, a seed or a prepared key. Returns
 * LITHE_ERR_FAULT if a repeat of the accepted attempt disagrees. */
int lithe_sign_hardened(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *mu,
                        size_t mu_len, const uint8_t *key, size_t key_len, const uint8_t *rnd,
                        size_t rnd_len, void *work, size_t work_len);

/* A skipped instruction easily leaves 0 in a register, so success has a value of its own. */
#if INT_MAX > 0x7FFF
#define LITHE_VERIFIED 0x3CA5C35A
#else
#define LITHE_VERIFIED 0x3CA5
#endif

/* Returns LITHE_VERIFIED for a valid signature, and never LITHE_OK. Take any other value as a
 * refusal. The public key may be prepared, and must pass lithe_check_public_key. */
int lithe_verify_hardened(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                          const uint8_t *mu, size_t mu_len, const uint8_t *key, size_t key_len,
                          void *work, size_t work_len);

/* The same for lithe_verify_from, in its workspace. It also refuses a key that is partly blank. */
int lithe_verify_from_hardened(const lithe_scheme *scheme, const lithe_source *sig,
                               const uint8_t *mu, size_t mu_len, const lithe_source *pk,
                               const uint8_t *tr, size_t tr_len, void *work, size_t work_len);

/* Calls lithe_sign and then lithe_verify, both in the workspace of lithe_sign. Returns
 * LITHE_ERR_FAULT if the signature is not valid. */
int lithe_sign_checked(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len, const uint8_t *msg,
                       size_t msg_len, const uint8_t *ctx, size_t ctx_len, const uint8_t *sk,
                       size_t sk_len, const uint8_t *pk, size_t pk_len, const uint8_t *rnd,
                       size_t rnd_len, void *work, size_t work_len);

/* The pairwise consistency test: signs and verifies. LITHE_ERR_KEY if the keys do not match. */
int lithe_test_key_pair(const lithe_scheme *scheme, const uint8_t *pk, size_t pk_len,
                        const uint8_t *sk, size_t sk_len, void *work, size_t work_len);

/* A known-answer test of key generation, signing and verifying. LITHE_ERR_FAULT if it fails. */
int lithe_self_test(const lithe_scheme *scheme, void *work, size_t work_len);

/* Prepared keys hold a key with all that can be computed from it in advance. They are the same
 * bytes on every machine and implementation, and are only read, so they can live in flash; they
 * are fastest aligned to 4 bytes. Protect one as you would the key it was made from. */

int lithe_prepare_public_key(const lithe_scheme *scheme, uint8_t *prepared, size_t prepared_len,
                             const uint8_t *pk, size_t pk_len, void *work, size_t work_len);

int lithe_prepare_secret_key(const lithe_scheme *scheme, uint8_t *prepared, size_t prepared_len,
                             const uint8_t *sk, size_t sk_len, void *work, size_t work_len);

/* Checks a prepared key, public or secret, by preparing the key inside it again. A public key must
 * also pass lithe_check_public_key. Call it once on a key from elsewhere. Takes
 * LITHE_PREPARE_WORK_BYTES, as the two above do. */
int lithe_check_prepared_key(const lithe_scheme *scheme, const uint8_t *prepared,
                             size_t prepared_len, void *work, size_t work_len);

/* As lithe_sign and lithe_verify, with the same results. A key that was damaged in storage gives
 * LITHE_ERR_KEY. Its checksum does not stop someone who can write to the key. */

int lithe_sign_prepared(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                        const uint8_t *msg, size_t msg_len, const uint8_t *ctx, size_t ctx_len,
                        const uint8_t *prepared, size_t prepared_len, const uint8_t *rnd,
                        size_t rnd_len, void *work, size_t work_len);

int lithe_verify_prepared(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                          const uint8_t *msg, size_t msg_len, const uint8_t *ctx, size_t ctx_len,
                          const uint8_t *prepared, size_t prepared_len, void *work,
                          size_t work_len);

int lithe_sign_prepared_mu(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                           const uint8_t *mu, size_t mu_len, const uint8_t *prepared,
                           size_t prepared_len, const uint8_t *rnd, size_t rnd_len, void *work,
                           size_t work_len);

int lithe_verify_prepared_mu(const lithe_scheme *scheme, const uint8_t *sig, size_t sig_len,
                             const uint8_t *mu, size_t mu_len, const uint8_t *prepared,
                             size_t prepared_len, void *work, size_t work_len);

/* UNSAFE: use it only to reproduce the published test vectors of round 3.1. It is lithe_sign, but
 * takes LITHE_DILITHIUM_RND_BYTES as the seed of the mask itself. Two signatures with the same
 * bytes give the key away. */
int lithe_sign_unhashed_for_test_vectors(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                         const uint8_t *msg, size_t msg_len, const uint8_t *ctx,
                                         size_t ctx_len, const uint8_t *sk, size_t sk_len,
                                         const uint8_t *rnd, size_t rnd_len, void *work,
                                         size_t work_len);

#ifdef __cplusplus
}
#endif

#endif
