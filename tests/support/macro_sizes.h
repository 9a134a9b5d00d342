#ifndef MACRO_SIZES_H
#define MACRO_SIZES_H

#include <stdint.h>

#define SIZE_ITEMS 21

/* Indexed by level, then by a LITHE_SIZE_ item. */
extern const uint32_t macro_sizes[3][SIZE_ITEMS];

#endif
