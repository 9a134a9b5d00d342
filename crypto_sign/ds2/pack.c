#include "ds2/pack.h"

void lithe_ds2_pack(uint8_t *out, const int32_t *in, size_t count, size_t bits,
                    lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t mask = ((uint32_t)1 << bits) - 1;
    uint32_t pending = 0;
    size_t filled = 0;
    for (const int32_t *end = in + count; in != end; in++) {
        const uint32_t field = (uint32_t)*in & mask;
        pending |= field << filled;
        filled += bits;
        if (filled >= 32) {
            lithe_store32(out, pending);
            out += 4;
            filled -= 32;
            pending = field >> (bits - filled);
        }
    }
}

void lithe_ds2_unpack(int32_t *out, const uint8_t *in, size_t count, size_t bits, ds2_sign sign,
                      lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t mask = ((uint32_t)1 << bits) - 1;
    const int32_t top = sign == DS2_SIGNED ? (int32_t)1 << (bits - 1) : 0;
    uint32_t pending = 0;
    size_t held = 0;
    for (const int32_t *end = out + count; out != end; out++) {
        uint32_t field = pending;
        if (held < bits) {
            const uint32_t word = lithe_load32(in);
            in += 4;
            field |= word << held;
            pending = word >> (bits - held);
            held += 32;
        } else {
            pending >>= bits;
        }
        held -= bits;
        *out = ((int32_t)(field & mask) ^ top) - top;
    }
}

int lithe_ds2_add_residues(uint8_t *sum, const uint8_t *in, size_t count,
                           int32_t spare[LITHE_CHUNK], int32_t term[LITHE_CHUNK],
                           lithe_trail *trail) {
    for (size_t first = 0; first < count; first += LITHE_CHUNK) {
        const size_t at = ds2_bytes(first, DS2_RESIDUE_BITS);
        lithe_ds2_unpack(term, in + at, LITHE_CHUNK, DS2_RESIDUE_BITS, DS2_UNSIGNED, trail);
        if (lithe_outside(term, LITHE_CHUNK, 0, LITHE_Q - 1, trail)) {
            return LITHE_DS2_ERR_FORMAT;
        }
        lithe_ds2_unpack(spare, sum + at, LITHE_CHUNK, DS2_RESIDUE_BITS, DS2_UNSIGNED, trail);
        for (size_t i = 0; i < LITHE_CHUNK; i++) {
            spare[i] = lithe_positive(spare[i] + term[i] - LITHE_Q);
        }
        lithe_ds2_pack(sum + at, spare, LITHE_CHUNK, DS2_RESIDUE_BITS, trail);
    }
    return LITHE_DS2_OK;
}
