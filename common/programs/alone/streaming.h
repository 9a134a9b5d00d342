/* What the images with no buffer for a key or a signature share. */
#ifndef STREAMING_H
#define STREAMING_H

#include <stdint.h>

/* The time in callbacks that talk to the host, which is no part of the operation. */
static uint64_t uart_cycles;
#define UNCOUNTED_CYCLES uart_cycles

#include "lithe.h"
#include "programs/alone/alone.h"

/* The state of mu and the workspace then take turns on the stack. */
#define OWN_FRAME static __attribute__((noinline, unused))

OWN_FRAME int hash(uint8_t *mu, const struct session_input *input, const uint8_t *key,
                   size_t key_len) {
    lithe_mu_state state;
    lithe_mu_init(&state, &ADAPTER_SCHEME, NULL, 0, key, key_len);
    lithe_mu_update(&state, input->message, sizeof input->message);
    return lithe_mu_finish(&state, mu, LITHE_MU_BYTES);
}

/* A sink, whose `user` is the name of what it takes. */
OWN_FRAME int send_piece(void *user, size_t offset, const uint8_t *bytes, size_t length) {
    uart_cycles -= hal_get_time();
    send_bytes(user, offset, bytes, length);
    uart_cycles += hal_get_time();
    return 0;
}

#endif
