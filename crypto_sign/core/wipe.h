/* Handling secret bytes: zeroing that the compiler cannot drop, and comparing in constant time. */
#ifndef LITHE_CORE_WIPE_H
#define LITHE_CORE_WIPE_H

#include "arch/base.h"
#include "lithe.h"

/* Zero if the bytes are equal. */
int lithe_differ(const uint8_t *a, const uint8_t *b, size_t length);

/* Zeroes the stack below the caller, where the compiler may have spilled secrets. Returns its
 * argument, so that it can be a tail call and start at the very top. */
int lithe_burn_stack(int result);

/* The same from 40 bytes further down, for calls whose frames are deeper than those of signing. */
int lithe_burn_deeper(int result);

/* At least as deep, for signing that computes parts of the key in the middle of an attempt. */
int lithe_burn_after_seed(int result);

#endif
