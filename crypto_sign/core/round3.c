/* Dilithium as in round 3.1 of the NIST process. */
#include "core/scheme_rows.h"

const lithe_scheme lithe_dilithium2 = {
    .id = 4, LITHE_LEVEL_2, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM2)};
const lithe_scheme lithe_dilithium3 = {
    .id = 5, LITHE_LEVEL_3, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM3)};
const lithe_scheme lithe_dilithium5 = {
    .id = 6, LITHE_LEVEL_5, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM5)};
