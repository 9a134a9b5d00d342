#include "ds2/hash.h"

#include "core/wipe.h"
#include "ds2/pack.h"

void lithe_ds2_hash_start(lithe_shake *shake, uint8_t tag, const uint8_t *in, size_t length,
                          lithe_trail *trail) {
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, &tag, 1, trail);
    lithe_shake_absorb(shake, in, length, trail);
}

void lithe_ds2_hash_end(lithe_shake *shake, uint8_t *out, size_t length, lithe_trail *trail) {
    lithe_shake_finish(shake, trail);
    lithe_shake_squeeze(shake, out, length, trail);
}

void lithe_ds2_hash(lithe_shake *shake, uint8_t out[DS2_HASH_BYTES], uint8_t tag,
                    const uint8_t *first, size_t first_len, const uint8_t *second,
                    size_t second_len, lithe_trail *trail) {
    lithe_ds2_hash_start(shake, tag, first, first_len, trail);
    lithe_shake_absorb(shake, second, second_len, trail);
    lithe_ds2_hash_end(shake, out, DS2_HASH_BYTES, trail);
}

int lithe_ds2_differ(const uint8_t *a, const uint8_t *b, size_t length, lithe_trail *trail) {
    lithe_reach(trail);
    int difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    difference = (difference + 255) >> 8;
    /* Equal or not, which the caller reports; not where they differ. */
    LITHE_DECLASSIFY(&difference, sizeof difference);
    return difference;
}

void lithe_ds2_hash_seed(lithe_shake *shake, uint8_t out[DS2_HASH_BYTES], const ds2_params *params,
                         size_t signer, const uint8_t seed[DS2_SEED_BYTES], lithe_trail *trail) {
    const uint8_t who[] = {params->k, params->l, params->n, (uint8_t)signer};
    lithe_ds2_hash(shake, out, DS2_TAG_SEED, who, sizeof who, seed, DS2_SEED_BYTES, trail);
}

void lithe_ds2_matrix_seed(lithe_shake *shake, uint8_t rho[DS2_SEED_BYTES],
                           const ds2_params *params, const uint8_t *seeds, lithe_trail *trail) {
    lithe_ds2_hash_start(shake, DS2_TAG_MATRIX, params->par, DS2_PAR_BYTES, trail);
    lithe_shake_absorb(shake, seeds, (size_t)DS2_SEED_BYTES * params->n, trail);
    lithe_ds2_hash_end(shake, rho, DS2_SEED_BYTES, trail);
}

void lithe_ds2_start_part_hash(lithe_shake *shake, const uint8_t *rho, size_t signer,
                               lithe_trail *trail) {
    const uint8_t index = (uint8_t)signer;
    lithe_ds2_hash_start(shake, DS2_TAG_PART, rho, DS2_SEED_BYTES, trail);
    lithe_shake_absorb(shake, &index, 1, trail);
}

void lithe_ds2_hash_key(lithe_shake *shake, uint8_t tr[DS2_HASH_BYTES], const ds2_params *params,
                        const uint8_t *rho, uint8_t *t, int32_t chunk[LITHE_CHUNK],
                        lithe_trail *trail) {
    const size_t count = (size_t)LITHE_N * params->k;
    for (size_t first = 0; first < count; first += LITHE_CHUNK) {
        lithe_ds2_unpack(chunk, t + ds2_bytes(first, DS2_RESIDUE_BITS), LITHE_CHUNK,
                         DS2_RESIDUE_BITS, DS2_UNSIGNED, trail);
        for (size_t i = 0; i < LITHE_CHUNK; i++) {
            chunk[i] = lithe_power2round(chunk[i]).high;
        }
        lithe_ds2_pack(t + ds2_bytes(first, DS2_T1_BITS), chunk, LITHE_CHUNK, DS2_T1_BITS, trail);
    }
    lithe_ds2_hash_start(shake, DS2_TAG_KEY, params->par, DS2_PAR_BYTES, trail);
    lithe_shake_absorb(shake, rho, DS2_SEED_BYTES, trail);
    lithe_shake_absorb(shake, t, ds2_bytes(count, DS2_T1_BITS), trail);
    lithe_ds2_hash_end(shake, tr, DS2_HASH_BYTES, trail);
}

void lithe_ds2_commitment_seed(lithe_shake *shake, uint8_t out[DS2_SEED_BYTES], const uint8_t *mu,
                               lithe_trail *trail) {
    lithe_ds2_hash_start(shake, DS2_TAG_COMMITMENT_KEY, mu, DS2_HASH_BYTES, trail);
    lithe_ds2_hash_end(shake, out, DS2_SEED_BYTES, trail);
}

void lithe_ds2_seal(lithe_shake *shake, uint8_t *stored, size_t length,
                    const char label[DS2_LABEL_BYTES], lithe_trail *trail) {
    memcpy(stored, label, DS2_LABEL_BYTES);
    lithe_ds2_hash_start(shake, DS2_TAG_STORED, stored, length - DS2_CHECK_BYTES, trail);
    lithe_ds2_hash_end(shake, stored + length - DS2_CHECK_BYTES, DS2_CHECK_BYTES, trail);
}

LITHE_NOINLINE int lithe_ds2_check_seal(const uint8_t *stored, size_t length,
                                        const char label[DS2_LABEL_BYTES], lithe_trail *trail) {
    const size_t version_at = DS2_LABEL_BYTES - 1;
    if (length < DS2_LABEL_BYTES + DS2_CHECK_BYTES ||
        lithe_ds2_differ(stored, (const uint8_t *)label, version_at, trail)) {
        return LITHE_DS2_ERR_KEY;
    }
    lithe_shake shake;
    uint8_t check[DS2_CHECK_BYTES];
    lithe_ds2_hash_start(&shake, DS2_TAG_STORED, stored, length - DS2_CHECK_BYTES, trail);
    lithe_ds2_hash_end(&shake, check, sizeof check, trail);
    lithe_wipe(&shake, sizeof shake);
    /* The hash comes first, so that a torn write never passes for a later format. */
    if (lithe_ds2_differ(check, stored + length - DS2_CHECK_BYTES, sizeof check, trail)) {
        return LITHE_DS2_ERR_KEY;
    }
    return stored[version_at] == (uint8_t)label[version_at] ? LITHE_DS2_OK : LITHE_DS2_ERR_VERSION;
}
