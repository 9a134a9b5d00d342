/* Relays key generation. The signers check everything themselves; checking here as well tells a
 * signer that lied from a link that failed. */
#include "ds2/coordinator.h"

static int unchanged(const uint8_t *hash, const uint8_t *promised, lithe_trail *trail) {
    return lithe_ds2_differ(hash, promised, DS2_HASH_BYTES, trail) ? LITHE_DS2_ERR_CHANGED
                                                                   : LITHE_DS2_OK;
}

int lithe_ds2_keygen_reply(lithe_ds2_coordinator *self, size_t signer, const uint8_t *reply,
                           size_t length, lithe_trail *trail) {
    lithe_shake *shake = ds2_shake(&self->opener.scratch);
    uint8_t *listed = self->keygen.hashes + DS2_HASH_BYTES * signer;
    uint8_t *hash = self->opener.hash;
    switch (self->kind) {
    case LITHE_DS2_STATUS:
        return length == 0 ? LITHE_DS2_OK : LITHE_DS2_ERR_HAS_KEY;
    case LITHE_DS2_SEED_HASHES:
        if (length != DS2_SEED_BYTES) {
            return LITHE_DS2_ERR_FORMAT;
        }
        memcpy(self->keygen.seeds + DS2_SEED_BYTES * signer, reply, length);
        lithe_ds2_hash_seed(shake, hash, &self->params, signer, reply, trail);
        return unchanged(hash, listed, trail);
    case LITHE_DS2_PART_HASHES:
        if (lithe_ds2_take_residues(self, signer, reply, length, trail) != LITHE_DS2_OK) {
            return LITHE_DS2_ERR_FORMAT;
        }
        lithe_ds2_start_part_hash(shake, self->keygen.rho, signer, trail);
        lithe_shake_absorb(shake, reply, length, trail);
        lithe_ds2_hash_end(shake, hash, DS2_HASH_BYTES, trail);
        return unchanged(hash, listed, trail);
    case LITHE_DS2_KEY_HASHES:
        return length == 0 ? LITHE_DS2_OK : LITHE_DS2_ERR_FORMAT;
    default: /* the reply is a hash */
        if (length != DS2_HASH_BYTES) {
            return LITHE_DS2_ERR_FORMAT;
        }
        memcpy(listed, reply, length);
        return self->kind == LITHE_DS2_PARTS ? unchanged(reply, self->tr, trail) : LITHE_DS2_OK;
    }
}

int lithe_ds2_keygen_round(lithe_ds2_coordinator *self, lithe_trail *trail) {
    ds2_scratch *scratch = &self->opener.scratch;
    if (self->kind == LITHE_DS2_SEED_HASHES) {
        lithe_ds2_matrix_seed(ds2_shake(scratch), self->keygen.rho, &self->params,
                              self->keygen.seeds, trail);
    } else if (self->kind == LITHE_DS2_PART_HASHES) {
        lithe_ds2_hash_key(ds2_shake(scratch), self->tr, &self->params, self->keygen.rho,
                           self->total, scratch->chunk, trail);
    }
    self->kind = self->kind == LITHE_DS2_KEY_HASHES ? LITHE_DS2_DONE : self->kind + 1;
    return LITHE_DS2_OK;
}

void lithe_ds2_write_group(lithe_ds2_coordinator *self, uint8_t *out, size_t length,
                           lithe_trail *trail) {
    const ds2_params *params = &self->params;
    const size_t t1_bytes = ds2_bytes((size_t)LITHE_N * params->k, DS2_T1_BITS);
    uint8_t *pk = out + DS2_LABEL_BYTES;
    memcpy(pk, params->par, DS2_PAR_BYTES);
    memcpy(pk + DS2_PAR_BYTES, self->keygen.rho, DS2_SEED_BYTES);
    memcpy(pk + DS2_T1_AT, self->total, t1_bytes);
    memcpy(pk + DS2_T1_AT + t1_bytes, self->residues, ds2_residues_bytes(params) * params->n);
    lithe_ds2_seal(ds2_shake(&self->opener.scratch), out, length, DS2_GROUP_LABEL, trail);
}
