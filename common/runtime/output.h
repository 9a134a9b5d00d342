/* Text to the host, framed and checksummed as docs/commands.md describes. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Parts of a line. */
void output_text(const char *text);
void output_decimal(uint64_t value);
void output_word(uint32_t value); /* eight hex digits */
void output_hex(const uint8_t *bytes, size_t length);

/* A request to the host. It may be repeated, so it stays out of the checksum. */
void output_request(uint32_t number);

/* Opens a run. */
void output_start(void);

/* Closes an iteration, after the checksum of its lines. */
void output_next(void);

/* Closes the run, after the checksum of its last lines, and halts. */
__attribute__((noreturn)) void output_finish(void);

/* The same after a line with ERROR and the reason. */
__attribute__((noreturn)) void output_fail(const char *reason);

static inline void output_require(bool holds, const char *otherwise) {
    if (!holds) {
        output_fail(otherwise);
    }
}

#endif
