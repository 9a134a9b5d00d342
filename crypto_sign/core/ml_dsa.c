/* The schemes of FIPS 204. */
#include "core/scheme_rows.h"

/* Algorithm 7, line 7. */
void lithe_fips_mask_seed(lithe_shake *shake, lithe_seeds *seeds, const uint8_t *k,
                          const uint8_t *rnd, lithe_trail *trail) {
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, k, LITHE_K_BYTES, trail);
    if (rnd == NULL) {
        rnd = memset(seeds->secret, 0, LITHE_RND_BYTES);
    }
    lithe_shake_absorb(shake, rnd, LITHE_RND_BYTES, trail);
    lithe_shake_absorb(shake, seeds->mu, LITHE_MU_BYTES, trail);
    lithe_shake_finish(shake, trail);
    lithe_shake_squeeze(shake, seeds->secret, LITHE_SECRET_SEED_BYTES, trail);
}

const lithe_scheme lithe_ml_dsa_44 = {
    .id = 1, LITHE_LEVEL_2, LITHE_FIPS_204(32), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_44)};
const lithe_scheme lithe_ml_dsa_65 = {
    .id = 2, LITHE_LEVEL_3, LITHE_FIPS_204(48), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_65)};
const lithe_scheme lithe_ml_dsa_87 = {
    .id = 3, LITHE_LEVEL_5, LITHE_FIPS_204(64), LITHE_SHAKE_STREAM, LITHE_SIZES(ML_DSA_87)};
