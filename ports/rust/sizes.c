/* Spells out the sizes of lithe.h. build.rs finds this text in the object file, which works for any
 * target, since nothing has to run. */
#include "lithe.h"

#define DIGIT(value, unit) (char)('0' + (value) / (unit) % 10)
#define NUMBER(n)                                                                                  \
    DIGIT(n, 100000), DIGIT(n, 10000), DIGIT(n, 1000), DIGIT(n, 100), DIGIT(n, 10), DIGIT(n, 1), ','

/* In the order of the arguments of `level!` in src/level.rs. */
#define SIZES(NAME)                                                                                \
    NUMBER(LITHE_PUBLIC_KEY_BYTES(NAME)), NUMBER(LITHE_SECRET_KEY_BYTES(NAME)),                    \
        NUMBER(LITHE_SIGNATURE_BYTES(NAME)), NUMBER(LITHE_VERIFY_WORK_BYTES(NAME)),                \
        NUMBER(LITHE_SIGN_SEED_WORK_BYTES(NAME)), NUMBER(LITHE_KEY_WORK_BYTES(NAME)), ';'

const char lithe_rust_sizes[] = {
    '<', 's', 'i', 'z', 'e', 's', SIZES(ML_DSA_44), SIZES(ML_DSA_65), SIZES(ML_DSA_87), '>'};
