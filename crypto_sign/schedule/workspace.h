/* What all workspaces have in common, and how each is checked against its size in lithe.h.
 *
 * A workspace is a struct that its schedule declares. Memory that serves several phases of a call
 * is a union, with a member named after each phase. Arrays whose length depends on the level come
 * last. */
#ifndef LITHE_SCHEDULE_WORKSPACE_H
#define LITHE_SCHEDULE_WORKSPACE_H

#include "core/challenge.h"

/* The start of every workspace, as the API uses it between its calls to the schedule. */
typedef union {
    /* While seeds or a message are hashed. In signing, the schedule keeps `seeds` intact. */
    struct {
        lithe_seeds seeds;
        lithe_stream stream;
    } hashing;
    /* While a row of t is split into t1 and t0. The seeds are not needed by then. */
    struct {
        int32_t chunk[LITHE_CHUNK];
    } rounding;
} lithe_head;

LITHE_STATIC_ASSERT(rounding_takes_only_the_seeds,
                    sizeof(int32_t[LITHE_CHUNK]) <= sizeof(lithe_seeds));

/* The start of the workspace of verification, once mu is known. */
typedef struct {
    union {
        uint8_t mu[LITHE_MU_BYTES]; /* until the hash below has absorbed it */
        lithe_challenge c;          /* from then on */
    } first;
    uint8_t c_tilde[LITHE_MAX_COMMITMENT_BYTES];
    lithe_shake hash; /* of mu and w1 */
} lithe_verify_head;

/* Between its calls to the schedule, verification may overwrite this many bytes at the start of the
 * workspace: the head, a second sponge and a second challenge. */
#define LITHE_VERIFY_API_BYTES                                                                     \
    (sizeof(lithe_verify_head) + sizeof(lithe_shake) + sizeof(lithe_challenge))

/* The bytes of `count` objects. It is a long, because a workspace may outgrow a 16-bit size_t. */
#define LITHE_BYTES(type, count) ((long)sizeof(type) * (count))

/* Asserts that the size LITHE_<ITEM>_BYTES of lithe.h stands in `relation`, such as == or >=, to
 * `bytes`, at every level of ML-DSA and of round 3.1. Like the sizes in lithe_sizes.h, `bytes` is a
 * macro of (k, l, pk, sk, sig). */
/* clang-format off */
#define LITHE_ASSERT_WORK(ITEM, relation, bytes)                                                   \
    LITHE_STATIC_ASSERT(ITEM##_##bytes,                                                            \
        LITHE_SIZE_(ITEM, ML_DSA_44) relation LITHE_APPLY_(bytes, LITHE_SHAPE_ML_DSA_44_) &&       \
        LITHE_SIZE_(ITEM, ML_DSA_65) relation LITHE_APPLY_(bytes, LITHE_SHAPE_ML_DSA_65_) &&       \
        LITHE_SIZE_(ITEM, ML_DSA_87) relation LITHE_APPLY_(bytes, LITHE_SHAPE_ML_DSA_87_) &&       \
        LITHE_SIZE_(ITEM, DILITHIUM2) relation LITHE_APPLY_(bytes, LITHE_SHAPE_DILITHIUM2_) &&     \
        LITHE_SIZE_(ITEM, DILITHIUM3) relation LITHE_APPLY_(bytes, LITHE_SHAPE_DILITHIUM3_) &&     \
        LITHE_SIZE_(ITEM, DILITHIUM5) relation LITHE_APPLY_(bytes, LITHE_SHAPE_DILITHIUM5_))
/* clang-format on */

#endif
