/* Two banks of flash for a program's own data, which read as 0xFF once erased. Both writes are
 * durable on return. */
#ifndef FLASH_H
#define FLASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef STM32G0
#define FLASH_BANK_BYTES 8192U
#else
#define FLASH_BANK_BYTES 32768U
#endif

const uint8_t *flash_bank(size_t bank);
bool flash_erase(size_t bank);

/* `offset` and `length` are multiples of 8, and those bytes are erased. */
bool flash_program(size_t bank, size_t offset, const uint8_t *bytes, size_t length);

#endif
