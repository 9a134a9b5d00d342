/* A sink and a source over memory, for calls that the host makes into the library. */
#ifndef STREAMS_H
#define STREAMS_H

#include <stddef.h>
#include <stdint.h>

/* The `user` of both callbacks. They fail for bytes beyond `size`. */
struct stream {
    uint8_t *memory;
    size_t size;
};

int stream_write(void *user, size_t offset, const uint8_t *bytes, size_t length);
int stream_read(void *user, size_t offset, uint8_t *bytes, size_t length);

#endif
