/* Dilithium as in round 3.1 of the NIST process. */
#include "core/scheme_rows.h"

/* Without randomness the seed is H(K || mu), as published. Round 3.1 takes randomness as the seed
 * itself, so a stuck generator gives the key away. Here it is hashed between the two, as in ML-DSA.
 * A verifier cannot tell the difference. */
void lithe_round3_mask_seed(lithe_shake *shake, lithe_seeds *seeds, const uint8_t *k,
                            const uint8_t *rnd, lithe_trail *trail) {
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, k, LITHE_K_BYTES, trail);
    lithe_shake_absorb(shake, rnd, rnd != NULL ? LITHE_DILITHIUM_RND_BYTES : 0, trail);
    lithe_shake_absorb(shake, seeds->mu, LITHE_MU_BYTES, trail);
    lithe_shake_finish(shake, trail);
    lithe_shake_squeeze(shake, seeds->secret, LITHE_SECRET_SEED_BYTES, trail);
}

const lithe_scheme lithe_dilithium2 = {
    .id = 4, LITHE_LEVEL_2, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM2)};
const lithe_scheme lithe_dilithium3 = {
    .id = 5, LITHE_LEVEL_3, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM3)};
const lithe_scheme lithe_dilithium5 = {
    .id = 6, LITHE_LEVEL_5, LITHE_ROUND_3, LITHE_SHAKE_STREAM, LITHE_SIZES(DILITHIUM5)};
