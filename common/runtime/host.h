/* Requests to the host, which may not be wired to answer. */
#ifndef HOST_H
#define HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Asks for answer `number`, six times in 0.6 s. A damaged answer, or one to another request, is
 * ignored. After a failure `answer` holds nothing of use. */
bool host_ask(uint32_t number, uint8_t *answer, size_t length);

/* The same for a piece of the bytes that the host holds. Both numbers are under 10,000. */
bool host_ask_piece(size_t offset, uint8_t *answer, size_t length);

/* For a board that has no random generator: a word from the host's. If the host is silent, ends the
 * run with an error. */
uint32_t host_random(void);

/* Lets as much time pass in silence, for the host to start listening. */
void host_wait(void);

#endif
