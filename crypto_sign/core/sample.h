/* From seeds to polynomials (FIPS 204, section 7.3). */
#ifndef LITHE_CORE_SAMPLE_H
#define LITHE_CORE_SAMPLE_H

#include "core/scheme.h"

/* An entry of A as residues, with room for the surplus. */
typedef uint32_t lithe_entry[LITHE_N + LITHE_SURPLUS];

LITHE_INLINE void lithe_matrix_start(const lithe_scheme *scheme, lithe_stream *stream,
                                     const uint8_t *rho, size_t row, size_t column,
                                     lithe_trail *trail) {
    scheme->stream_start(stream, rho, LITHE_PUBLIC_SEED_BYTES, row << 8 | column, trail);
}

/* `out` holds `held` residues. This appends more until it has `wanted`, or up to LITHE_SURPLUS
 * beyond that, and returns how many it has. held < wanted. */
LITHE_INLINE size_t lithe_matrix_fill(const lithe_scheme *scheme, lithe_stream *stream,
                                      uint32_t *out, size_t held, size_t wanted,
                                      lithe_trail *trail) {
    return (size_t)(scheme->stream_sample(&stream->shake, out + held, out + wanted, trail) - out);
}

/* RejNTTPoly (Algorithm 30) for one entry of ExpandA. Writes up to sizeof(lithe_entry) bytes. */
void lithe_matrix_entry(const lithe_scheme *scheme, lithe_stream *stream, uint32_t *out,
                        const uint8_t *rho, size_t row, size_t column, lithe_trail *trail);

/* ExpandS (Algorithm 33). Writes `count` packed polynomials. `first` counts through s1 and then
 * s2. */
void lithe_sample_secrets(const lithe_scheme *scheme, lithe_stream *stream, uint8_t *out,
                          const uint8_t *seed, size_t first, size_t count, lithe_trail *trail);

/* ExpandMask (Algorithm 34). Polynomial j of y in attempt n has the nonce n * l + j. */
LITHE_INLINE void lithe_mask_start(const lithe_scheme *scheme, lithe_stream *stream,
                                   const uint8_t *seed, size_t nonce, lithe_trail *trail) {
    scheme->stream_start(stream, seed, LITHE_SECRET_SEED_BYTES, nonce, trail);
}

/* The bytes of `count` coefficients of y lie in the end of their polynomial's memory, where they
 * can be unpacked in place. */
LITHE_INLINE uint32_t *lithe_mask_place(const lithe_scheme *scheme, int32_t *out, size_t count) {
    return (uint32_t *)out + count - lithe_packed_bytes(scheme->mask_format, count) / 4;
}

/* Reads the bytes of the next `count` coefficients, a multiple of 32, and returns them. */
LITHE_INLINE const uint8_t *lithe_mask_bytes(const lithe_scheme *scheme, lithe_stream *stream,
                                             int32_t *out, size_t count, lithe_trail *trail) {
    uint32_t *packed = lithe_mask_place(scheme, out, count);
    scheme->stream_read(&stream->shake, packed, lithe_packed_bytes(scheme->mask_format, count) / 8,
                        trail);
    return (const uint8_t *)packed;
}

/* Turns those bytes into the coefficients. */
LITHE_INLINE void lithe_mask_unpack(const lithe_scheme *scheme, int32_t *out, size_t count,
                                    lithe_trail *trail) {
    lithe_unpack(out, (const uint8_t *)lithe_mask_place(scheme, out, count), count,
                 scheme->mask_format, trail);
}

/* Does both. It is inline, because the stack is deepest here. */
LITHE_INLINE void lithe_mask_read(const lithe_scheme *scheme, lithe_stream *stream, int32_t *out,
                                  size_t count, lithe_trail *trail) {
    lithe_unpack(out, lithe_mask_bytes(scheme, stream, out, count, trail), count,
                 scheme->mask_format, trail);
}

#endif
