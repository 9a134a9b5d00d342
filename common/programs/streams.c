#include "streams.h"

#include <string.h>

static int holds(const struct stream *stream, size_t offset, size_t length) {
    return offset <= stream->size && length <= stream->size - offset;
}

int stream_write(void *user, size_t offset, const uint8_t *bytes, size_t length) {
    const struct stream *stream = user;
    if (!holds(stream, offset, length)) {
        return 1;
    }
    memcpy(stream->memory + offset, bytes, length);
    return 0;
}

int stream_read(void *user, size_t offset, uint8_t *bytes, size_t length) {
    const struct stream *stream = user;
    if (!holds(stream, offset, length)) {
        return 1;
    }
    memcpy(bytes, stream->memory + offset, length);
    return 0;
}
