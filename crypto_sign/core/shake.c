/* The sponge. It touches the state by whole lanes only, which is what an interleaved Keccak does
 * quickly. */
#include "core/shake.h"

void lithe_shake_start(lithe_shake *shake, size_t rate, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_zero(shake, sizeof *shake);
    shake->rate = (uint16_t)rate;
}

static void xor_byte(lithe_shake *shake, size_t position, uint8_t byte, lithe_trail *trail) {
    lithe_reach(trail);
    uint8_t lane[8] = {0};
    lane[position % 8] = byte;
    lithe_keccak_xor_lanes(shake->state, position / 8, lane, 1);
}

void lithe_shake_absorb(lithe_shake *shake, const uint8_t *in, size_t length, lithe_trail *trail) {
    lithe_reach(trail);
    while (length > 0) {
        size_t used = shake->used;
        size_t take = shake->rate - used;
        if (used % 8 == 0 && length >= 8) {
            take = (take < length ? take : length) & ~(size_t)7;
            lithe_keccak_xor_lanes(shake->state, used / 8, in, take / 8);
        } else {
            take = 1;
            xor_byte(shake, used, *in, trail);
        }
        in += take;
        length -= take;
        shake->used = (uint16_t)(used + take);
        if (shake->used == shake->rate) {
            shake->used = 0;
            lithe_reach_keccak(trail);
            lithe_keccak_permute(shake->state);
        }
    }
}

void lithe_shake_finish(lithe_shake *shake, lithe_trail *trail) {
    xor_byte(shake, shake->used, LITHE_SHAKE_SUFFIX, trail);
    shake->used = shake->rate;
    xor_byte(shake, shake->rate - 1U, LITHE_SHAKE_LAST, trail);
}

void lithe_shake_read(lithe_shake *shake, uint32_t *out, size_t lanes, lithe_trail *trail) {
    lithe_reach_keccak(trail);
    do {
        if (shake->used == shake->rate) {
            shake->used = 0;
            lithe_keccak_permute(shake->state);
        }
        size_t first = shake->used / 8U;
        size_t take = shake->rate / 8U - first;
        take = take < lanes ? take : lanes;
        shake->used = (uint16_t)(8 * (first + take));
        lanes -= take;
        lithe_keccak_read_lanes(shake->state, first, out, take);
        for (size_t i = 0; !LITHE_KNOWN_LITTLE_ENDIAN && i < 2 * take; i++) {
            lithe_store32(&out[i], out[i]);
        }
        out += 2 * take;
    } while (lanes > 0);
}

void lithe_shake_squeeze(lithe_shake *shake, uint8_t *out, size_t length, lithe_trail *trail) {
    uint32_t lane[2];
    for (const uint8_t *end = out + length; out != end; out += 8) {
        lithe_shake_read(shake, lane, 1, trail);
        lithe_copy(out, lane, 8);
    }
}
