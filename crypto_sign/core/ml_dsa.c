/* The schemes of FIPS 204. */
#include "core/scheme_rows.h"

const lithe_scheme lithe_ml_dsa_44 = {
    .id = 1, LITHE_LEVEL_2, LITHE_FIPS_204(32), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_44)};
const lithe_scheme lithe_ml_dsa_65 = {
    .id = 2, LITHE_LEVEL_3, LITHE_FIPS_204(48), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_65)};
const lithe_scheme lithe_ml_dsa_87 = {
    .id = 3, LITHE_LEVEL_5, LITHE_FIPS_204(64), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_87)};
