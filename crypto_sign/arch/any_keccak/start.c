/* The start of a stream, for a Keccak that does not do it itself. */
#include "core/stream.h"

void lithe_shake_stream_start(lithe_stream *stream, const uint8_t *seed, size_t seed_length,
                              size_t nonce, lithe_trail *trail) {
    lithe_shake *shake = &stream->shake;
    const size_t rate = seed_length == LITHE_PUBLIC_SEED_BYTES ? LITHE_SHAKE128 : LITHE_SHAKE256;
    /* A call starts hundreds of streams, so the input and its padding are written as whole lanes,
     * and not absorbed byte by byte. */
    uint8_t lane[8] = {(uint8_t)nonce, (uint8_t)(nonce >> 8), LITHE_SHAKE_SUFFIX};
    lithe_shake_start(shake, rate, trail);
    lithe_keccak_xor_lanes(shake->state, 0, seed, seed_length / 8);
    lithe_keccak_xor_lanes(shake->state, seed_length / 8, lane, 1);
    static const uint8_t last[8] = {[7] = LITHE_SHAKE_LAST};
    lithe_keccak_xor_lanes(shake->state, rate / 8 - 1, last, 1);
    shake->used = (uint16_t)rate;
}
