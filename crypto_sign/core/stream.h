/* The stream seam: what expands a seed and a nonce into the bytes behind A, s1, s2 and y.
 * A scheme points at its three functions. */
#ifndef LITHE_CORE_STREAM_H
#define LITHE_CORE_STREAM_H

#include "core/shake.h"
#include "lithe_sizes.h"

#define LITHE_PUBLIC_SEED_BYTES 32 /* rho, for A */
#define LITHE_SECRET_SEED_BYTES 64 /* for s1, s2 and y */

/* The state of a stream. While no stream is open, `shake` is free for a hash. */
typedef union {
    lithe_shake shake;
    uint32_t words[LITHE_STREAM_BYTES_ / 4];
} lithe_stream;

LITHE_STATIC_ASSERT(stream_size, sizeof(lithe_stream) == LITHE_STREAM_BYTES_);

/* `seed_length` is one of the two above. The nonce is under 2^16. */
typedef void lithe_stream_starter(lithe_stream *stream, const uint8_t *seed, size_t seed_length,
                                  size_t nonce, lithe_trail *trail);

/* Reads the next 8 * lanes bytes. 1 <= lanes. It takes the stream's member `shake`, so that
 * lithe_shake_read has this type, and needs no wrapper with a frame of its own. */
typedef void lithe_stream_reader(lithe_shake *stream, uint32_t *out, size_t lanes,
                                 lithe_trail *trail);

/* RejNTTPoly (Algorithm 30), on a stream of the matrix. It takes eight candidates at a time, and
 * writes the accepted ones from `out` on, as residues, until they reach `goal` or pass it by up to
 * LITHE_SURPLUS. Returns their end. out < goal. */
typedef uint32_t *lithe_stream_sampler(lithe_shake *stream, uint32_t *out, const uint32_t *goal,
                                       lithe_trail *trail);

#define LITHE_SURPLUS 7

/* The streams of FIPS 204: SHAKE128 for the matrix, SHAKE256 for secrets. These two come with the
 * Keccak, so that assembly can work straight on its own layout. It relies on the offsets below. */
lithe_stream_starter lithe_shake_stream_start;
lithe_stream_sampler lithe_shake_sample;

LITHE_STATIC_ASSERT(place_of_used, offsetof(lithe_shake, used) == 202);
LITHE_STATIC_ASSERT(place_of_mark, offsetof(lithe_trail, keccak) == sizeof(uintptr_t));

#endif
