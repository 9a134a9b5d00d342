#include "nistseedexpander.h"

#include <string.h>

#include "aes.h"

static void put_number(uint8_t *out, uint32_t number) {
    number = __builtin_bswap32(number);
    memcpy(out, &number, sizeof number);
}

int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier,
                      size_t limit) {
    if ((uint64_t)limit >> 32) {
        return RNG_BAD_MAXLEN;
    }
    *state = (AES_XOF_struct){.used = AES_BLOCKBYTES, .left = limit};
    memcpy(state->key, seed, sizeof state->key);
    memcpy(state->counter, diversifier, 8);
    put_number(state->counter + 8, (uint32_t)limit);
    return RNG_SUCCESS;
}

int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t length) {
    aes256ctx aes;
    if (out == NULL || length >= state->left) {
        return out == NULL ? RNG_BAD_OUTBUF : RNG_BAD_REQ_LEN;
    }
    state->left -= length;
    if (length > AES_BLOCKBYTES - state->used) {
        aes256_ecb_keyexp(&aes, state->key);
    }
    for (size_t i = 0; i < length; i++) {
        if (state->used == AES_BLOCKBYTES) {
            aes256_ecb(state->block, state->counter, 1, &aes);
            for (size_t at = 15; ++state->counter[at] == 0 && at > 12; at--) {
            }
            state->used = 0;
        }
        out[i] = state->block[state->used++];
    }
    return RNG_SUCCESS;
}
