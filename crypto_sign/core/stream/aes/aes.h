/* The AES seam: the stream of the -aes schemes of round 3.1. A provider defines both functions,
 * and the build links one: software.c, or the driver of a peripheral.
 *
 * The key is the first 32 bytes of the seed. Block b of the stream, from 0, encrypts the nonce in
 * 2 bytes, low byte first, then 10 zero bytes, then b in 4 bytes, high byte first.
 *
 * A provider runs in constant time and keeps all its state in the lithe_stream, which the API
 * wipes. Streams are dropped without notice, so no secret may stay anywhere else after a call. */
#ifndef LITHE_CORE_STREAM_AES_H
#define LITHE_CORE_STREAM_AES_H

#include "core/stream.h"

#define lithe_aes_stream_start LITHE_NAME_(aes_stream_start)
#define lithe_aes_stream_read LITHE_NAME_(aes_stream_read)

/* They have the contracts of lithe_stream_starter and lithe_stream_reader. */
void lithe_aes_stream_start(lithe_stream *stream, const uint8_t *seed, size_t seed_length,
                            size_t nonce);
void lithe_aes_stream_read(lithe_stream *stream, uint32_t *out, size_t lanes);

#endif
