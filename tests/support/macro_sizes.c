/* The size macros of lithe.h as data. As initialisers, they must be constant expressions. */
#include "macro_sizes.h"

#include "lithe.h"

#define SIZES(NAME)                                                                                \
    {                                                                                              \
        [LITHE_SIZE_PUBLIC_KEY] = LITHE_PUBLIC_KEY_BYTES(NAME),                                    \
        [LITHE_SIZE_SECRET_KEY] = LITHE_SECRET_KEY_BYTES(NAME),                                    \
        [LITHE_SIZE_SIGNATURE] = LITHE_SIGNATURE_BYTES(NAME),                                      \
        [LITHE_SIZE_PREPARED_PUBLIC_KEY] = LITHE_PREPARED_PUBLIC_KEY_BYTES(NAME),                  \
        [LITHE_SIZE_PREPARED_SECRET_KEY] = LITHE_PREPARED_SECRET_KEY_BYTES(NAME),                  \
        [LITHE_SIZE_KEYGEN_WORK] = LITHE_KEYGEN_WORK_BYTES(NAME),                                  \
        [LITHE_SIZE_SIGN_WORK] = LITHE_SIGN_WORK_BYTES(NAME),                                      \
        [LITHE_SIZE_VERIFY_WORK] = LITHE_VERIFY_WORK_BYTES(NAME),                                  \
        [LITHE_SIZE_SIGN_PREPARED_WORK] = LITHE_SIGN_PREPARED_WORK_BYTES(NAME),                    \
        [LITHE_SIZE_VERIFY_PREPARED_WORK] = LITHE_VERIFY_PREPARED_WORK_BYTES(NAME),                \
        [LITHE_SIZE_PREPARE_WORK] = LITHE_PREPARE_WORK_BYTES(NAME),                                \
        [LITHE_SIZE_SIGN_SEED_WORK] = LITHE_SIGN_SEED_WORK_BYTES(NAME),                            \
        [LITHE_SIZE_SIGN_STEPS_WORK] = LITHE_SIGN_STEPS_WORK_BYTES(NAME),                          \
        [LITHE_SIZE_KEY_WORK] = LITHE_KEY_WORK_BYTES(NAME),                                        \
        [LITHE_SIZE_PAIR_TEST_WORK] = LITHE_PAIR_TEST_WORK_BYTES(NAME),                            \
        [LITHE_SIZE_SELF_TEST_WORK] = LITHE_SELF_TEST_WORK_BYTES(NAME),                            \
        [LITHE_SIZE_SIGN_TO_WORK] = LITHE_SIGN_TO_WORK_BYTES(NAME),                                \
        [LITHE_SIZE_SIGN_IN_PLACE_WORK] = LITHE_SIGN_IN_PLACE_WORK_BYTES(NAME),                    \
        [LITHE_SIZE_SIGN_SEED_IN_PLACE_WORK] = LITHE_SIGN_SEED_IN_PLACE_WORK_BYTES(NAME),          \
        [LITHE_SIZE_KEYGEN_TO_WORK] = LITHE_KEYGEN_TO_WORK_BYTES(NAME),                            \
        [LITHE_SIZE_VERIFY_FROM_WORK] = LITHE_VERIFY_FROM_WORK_BYTES(NAME),                        \
    }

const uint32_t macro_sizes[3][SIZE_ITEMS] = {SIZES(ML_DSA_44), SIZES(ML_DSA_65), SIZES(ML_DSA_87)};
