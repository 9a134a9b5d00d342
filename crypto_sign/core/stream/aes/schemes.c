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

static uint32_t *sample_aes(lithe_shake *stream, uint32_t *out, const uint32_t *goal,
                            lithe_trail *trail) {
    lithe_reach(trail);
    do {
        const size_t groups = (size_t)(goal - out + 7) / 8;
        lithe_aes_stream_read((lithe_stream *)stream, out + 2 * groups, 3 * groups);
        out += lithe_sample_uniform(out, groups, trail);
    } while (out < goal);
    return out;
}

#define AES_STREAM .stream_start = start_aes, .stream_read = read_aes, .stream_sample = sample_aes

const lithe_scheme lithe_dilithium2_aes = {
    .id = 7, LITHE_LEVEL_2, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM2_AES)};
const lithe_scheme lithe_dilithium3_aes = {
    .id = 8, LITHE_LEVEL_3, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM3_AES)};
const lithe_scheme lithe_dilithium5_aes = {
    .id = 9, LITHE_LEVEL_5, LITHE_ROUND_3, AES_STREAM, LITHE_SIZES(DILITHIUM5_AES)};
