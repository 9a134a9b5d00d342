#include "core/sample.h"

void lithe_matrix_entry(const lithe_scheme *scheme, lithe_stream *stream, uint32_t *out,
                        const uint8_t *rho, size_t row, size_t column, lithe_trail *trail) {
    lithe_matrix_start(scheme, stream, rho, row, column, trail);
    lithe_matrix_fill(scheme, stream, out, 0, LITHE_N, trail);
}

/* RejBoundedPoly (Algorithm 31). A candidate x stands for eta - (x mod 5) or eta - x, so it is its
 * own packed field, once reduced. Returns the end of the output. */
LITHE_INLINE uint8_t *sample_secret(const lithe_scheme *scheme, lithe_stream *stream, uint8_t *out,
                                    lithe_trail *trail) {
    const uint32_t bits = LITHE_FORMAT_BITS(scheme->secret_format);
    const uint32_t limit = bits == 3 ? 15 : 9;
    const uint32_t fifth = bits == 3 ? 13 : 0; /* x * 13 >> 6 is x / 5 for x < 15 */
    const uint8_t *end = out + lithe_s_bytes(scheme);
    uint32_t lane[2];
    uint32_t pending = 0;
    uint32_t filled = 0;
    for (size_t half = 0;; half ^= 1) {
        if (half == 0) {
            scheme->stream_read(&stream->shake, lane, 1, trail);
        }
        uint32_t nibbles = lithe_load32(&lane[half]);
        for (size_t left = 8; left > 0; left--, nibbles >>= 4) {
            uint32_t x = nibbles & 15;
            int dropped = x >= limit;
            /* Which candidates were dropped says nothing about those that were kept. */
            LITHE_DECLASSIFY(&dropped, sizeof dropped);
            if (dropped) {
                continue;
            }
            pending |= (x - 5 * (x * fifth >> 6)) << filled;
            filled += bits;
            if (filled >= 8) {
                *out++ = (uint8_t)pending;
                if (out == end) {
                    return out;
                }
                pending >>= 8;
                filled -= 8;
            }
        }
    }
}

void lithe_sample_secrets(const lithe_scheme *scheme, lithe_stream *stream, uint8_t *out,
                          const uint8_t *seed, size_t first, size_t count, lithe_trail *trail) {
    for (size_t index = first; index < first + count; index++) {
        scheme->stream_start(stream, seed, LITHE_SECRET_SEED_BYTES, index, trail);
        out = sample_secret(scheme, stream, out, trail);
    }
}
