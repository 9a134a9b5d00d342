/* How lithe.h computes sizes. Names that end in an underscore are private. */
#ifndef LITHE_SIZES_H
#define LITHE_SIZES_H

/* k, l, and the bytes of a public key, a secret key and a signature (FIPS 204, Tables 1 and 2). */
#define LITHE_SHAPE_ML_DSA_44_ (4, 4, 1312, 2560, 2420)
#define LITHE_SHAPE_ML_DSA_65_ (6, 5, 1952, 4032, 3309)
#define LITHE_SHAPE_ML_DSA_87_ (8, 7, 2592, 4896, 4627)
#define LITHE_SHAPE_DILITHIUM2_ (4, 4, 1312, 2528, 2420)
#define LITHE_SHAPE_DILITHIUM3_ (6, 5, 1952, 4000, 3293)
#define LITHE_SHAPE_DILITHIUM5_ (8, 7, 2592, 4864, 4595)
#define LITHE_SHAPE_DILITHIUM2_AES_ LITHE_SHAPE_DILITHIUM2_
#define LITHE_SHAPE_DILITHIUM3_AES_ LITHE_SHAPE_DILITHIUM3_
#define LITHE_SHAPE_DILITHIUM5_AES_ LITHE_SHAPE_DILITHIUM5_

/* The state of a stream, which is that of a sponge. */
#define LITHE_STREAM_BYTES_ 204

#define LITHE_APPLY_(formula, shape) formula shape
#define LITHE_SIZE_(ITEM, NAME) LITHE_APPLY_(LITHE_##ITEM##_, LITHE_SHAPE_##NAME##_)

#define LITHE_PUBLIC_KEY_(k, l, pk, sk, sig) (pk)
#define LITHE_SECRET_KEY_(k, l, pk, sk, sig) (sk)
#define LITHE_SIGNATURE_(k, l, pk, sk, sig) (sig)
#define LITHE_PREPARED_PUBLIC_KEY_(k, l, pk, sk, sig) (16 + (pk) + 64 + 1024L * (k) * ((l) + 1))
#define LITHE_PREPARED_SECRET_KEY_(k, l, pk, sk, sig) (16 + (sk) + 1024L * ((k) * ((l) + 2) + (l)))
#define LITHE_PREPARE_WORK_(k, l, pk, sk, sig) (1052 + LITHE_STREAM_BYTES_)

/* Packed s1 takes 128 bytes a polynomial at l = 5, and 96 at the other levels. */
#define LITHE_S1_BYTES_(l) ((l) * ((l) == 5 ? 128 : 96))

/* These calls add to the workspace of another: see api/sign_steps.c and api/keys.c. */
#define LITHE_STEPS_EXTRA_ 20
#define LITHE_KEY_EXTRA_ (864 + LITHE_STREAM_BYTES_)
#define LITHE_SIGN_STEPS_WORK_(k, l, pk, sk, sig)                                                  \
    (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + LITHE_STEPS_EXTRA_)
#define LITHE_KEY_WORK_(k, l, pk, sk, sig)                                                         \
    (LITHE_KEYGEN_WORK_(k, l, pk, sk, sig) + LITHE_KEY_EXTRA_)

/* See api/keygen_to.c and schedule/stored.h. */
#define LITHE_KEYGEN_TO_WORK_(k, l, pk, sk, sig)                                                   \
    (LITHE_NARROW_WORK_(k, l, pk, sk, sig) + 768 + LITHE_STREAM_BYTES_)
#define LITHE_VERIFY_FROM_WORK_(k, l, pk, sk, sig)                                                 \
    (LITHE_VERIFY_WORK_(k, l, pk, sk, sig) + LITHE_STREAM_BYTES_ + LITHE_STORED_BYTES_(pk, sig))

/* Signing in place gathers the signature from LITHE_SPENT_AT_ on, and so may need a longer
 * workspace. Beyond that of signing lie the parts of a seed's key, which it must then follow. */
#define LITHE_SPILLS_(k, l, pk, sk, sig)                                                           \
    (LITHE_SPENT_AT_ + (sig) > LITHE_SIGN_WORK_(k, l, pk, sk, sig))
#define LITHE_SIGN_IN_PLACE_WORK_(k, l, pk, sk, sig)                                               \
    (LITHE_SPILLS_(k, l, pk, sk, sig) ? LITHE_SPENT_AT_ + (sig)                                    \
                                      : LITHE_SIGN_WORK_(k, l, pk, sk, sig))
#define LITHE_SIGN_SEED_IN_PLACE_WORK_(k, l, pk, sk, sig)                                          \
    (LITHE_SIGN_SEED_WORK_(k, l, pk, sk, sig) + LITHE_SPILLS_(k, l, pk, sk, sig) * (sig))

/* The tests also generate keys and verify, but in every schedule signing needs the most memory. */
#define LITHE_PAIR_TEST_WORK_(k, l, pk, sk, sig) (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + (sig))
#define LITHE_SELF_TEST_WORK_(k, l, pk, sk, sig)                                                   \
    (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + (pk) + (sk) + (sig))

#endif
