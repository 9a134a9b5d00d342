/* The pieces that descriptors of schemes are made of. */
#ifndef LITHE_CORE_SCHEME_ROWS_H
#define LITHE_CORE_SCHEME_ROWS_H

#include "core/scheme.h"

/* FIPS 204, Table 1. Round 3.1 has the same. */
#define LITHE_LEVEL_2                                                                              \
    .k = 4, .l = 4, .tau = 39, .beta = 78, .omega = 80, .hint_bytes = 84, .w1_bits = 6,            \
    .steps = 44, .secret_format = LITHE_FORMAT(3, 2),                                              \
    .mask_format = LITHE_FORMAT(18, INT32_C(1) << 17)
#define LITHE_LEVEL_3                                                                              \
    .k = 6, .l = 5, .tau = 49, .beta = 196, .omega = 55, .hint_bytes = 61, .w1_bits = 4,           \
    .steps = 16, .secret_format = LITHE_FORMAT(4, 4),                                              \
    .mask_format = LITHE_FORMAT(20, INT32_C(1) << 19)
#define LITHE_LEVEL_5                                                                              \
    .k = 8, .l = 7, .tau = 60, .beta = 120, .omega = 75, .hint_bytes = 83, .w1_bits = 4,           \
    .steps = 16, .secret_format = LITHE_FORMAT(3, 2),                                              \
    .mask_format = LITHE_FORMAT(20, INT32_C(1) << 19)

#define LITHE_FIPS_204(commitment)                                                                 \
    .commitment_bytes = (commitment), .tr_bytes = 64, .domain_bytes = 2,                           \
    .max_context_bytes = LITHE_MAX_CONTEXT_BYTES, .rnd_bytes = LITHE_RND_BYTES
#define LITHE_ROUND_3                                                                              \
    .commitment_bytes = 32, .tr_bytes = 32, .domain_bytes = 0, .max_context_bytes = 0,             \
    .rnd_bytes = LITHE_DILITHIUM_RND_BYTES

#define LITHE_SHAKE_STREAM                                                                         \
    .stream_start = lithe_shake_stream_start, .stream_read = lithe_shake_read,                     \
    .stream_sample = lithe_shake_sample

/* A size that a 16-bit size_t cannot hold becomes SIZE_MAX, which no buffer reaches. */
#define LITHE_SATURATED(size) ((size_t)((size) / SIZE_MAX != 0 ? SIZE_MAX : (size)))
#define LITHE_SIZE_CELL(ITEM, NAME)                                                                \
    [LITHE_SIZE_##ITEM] = LITHE_SATURATED((uint32_t)LITHE_SIZE_(ITEM, NAME))
#define LITHE_SIZES(NAME)                                                                          \
    .sizes = {                                                                                     \
        LITHE_SIZE_CELL(PUBLIC_KEY, NAME),          LITHE_SIZE_CELL(SECRET_KEY, NAME),             \
        LITHE_SIZE_CELL(SIGNATURE, NAME),           LITHE_SIZE_CELL(PREPARED_PUBLIC_KEY, NAME),    \
        LITHE_SIZE_CELL(PREPARED_SECRET_KEY, NAME), LITHE_SIZE_CELL(KEYGEN_WORK, NAME),            \
        LITHE_SIZE_CELL(SIGN_WORK, NAME),           LITHE_SIZE_CELL(VERIFY_WORK, NAME),            \
        LITHE_SIZE_CELL(SIGN_PREPARED_WORK, NAME),  LITHE_SIZE_CELL(VERIFY_PREPARED_WORK, NAME),   \
        LITHE_SIZE_CELL(PREPARE_WORK, NAME),        LITHE_SIZE_CELL(SIGN_SEED_WORK, NAME),         \
        LITHE_SIZE_CELL(SIGN_STEPS_WORK, NAME),     LITHE_SIZE_CELL(KEY_WORK, NAME),               \
        LITHE_SIZE_CELL(PAIR_TEST_WORK, NAME),      LITHE_SIZE_CELL(SELF_TEST_WORK, NAME)}

#endif
