/* The forms of round 3.1 that expand A, s1, s2 and y with AES-256-CTR. Hashing stays SHAKE256. */
#include "core/scheme_rows.h"
#include "core/stream/aes/aes.h"

static void start_aes(lithe_stream *stream, const uint8_t *seed, size_t seed_length, size_t nonce,
                      lithe_trail *trail) {
    lithe_reach(trail);
    lithe_aes_stream_start(stream, seed, seed_length, nonce);
}

static void read_aes(lithe_shake *stream, uint32_t *out, size_t lanes, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_aes_stream_read((lithe_stream *)stream, out, lanes);
}

#define AES_STREAM .stream_start = start_aes, .stream_read = read_aes

const lithe_scheme lithe_dilithium2_aes = {
    .id = 7, LITHE_LEVEL_2, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM2_AES)};
const lithe_scheme lithe_dilithium3_aes = {
    .id = 8, LITHE_LEVEL_3, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM3_AES)};
const lithe_scheme lithe_dilithium5_aes = {
    .id = 9, LITHE_LEVEL_5, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM5_AES)};
