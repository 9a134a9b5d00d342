/* The hashes that lead from a public key and a message to the representative mu. */
#ifndef LITHE_CORE_MESSAGE_H
#define LITHE_CORE_MESSAGE_H

#include "core/scheme.h"

/* The first `length` bytes of H(pk), a multiple of 8. The first scheme->tr_bytes are tr. */
void lithe_hash_public_key(const lithe_scheme *scheme, lithe_shake *shake, uint8_t *out,
                           size_t length, const uint8_t *pk, lithe_trail *trail);

#define LITHE_PURE 0
#define LITHE_PREHASHED 1

/* Starts the hash of mu with all that comes before the message (Algorithms 2 to 5).
 * The scheme allows a context of this length. */
void lithe_message_start(const lithe_scheme *scheme, lithe_shake *shake, const uint8_t *tr,
                         uint8_t mode, const uint8_t *ctx, size_t ctx_len, lithe_trail *trail);

#endif
