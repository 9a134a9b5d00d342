/* What the signer needs from the machine under it: a board, or a process on the host. */
#ifndef DS2_PORT_H
#define DS2_PORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "drivers/flash.h"

/* Waits for a byte from the coordinator. -1 if the line has closed for good. */
int port_get(void);
void port_put(uint8_t byte);

bool port_random(uint8_t *out, size_t length);

#endif
