/* Handling secret bytes: wiping the stack, and comparing in constant time. lithe.h has lithe_wipe.
 */
#ifndef LITHE_CORE_WIPE_H
#define LITHE_CORE_WIPE_H

#include "arch/trail.h"
#include "lithe.h"

/* Zero if the bytes are equal. */
int lithe_differ(const uint8_t *a, const uint8_t *b, size_t length, lithe_trail *trail);

/* Zeroes the stack from below the caller's frame to the end of the trail, and further for what an
 * interrupt may have pushed there. It cannot reach the caller's own frame, so a public function
 * leaves all work on secrets to functions that are LITHE_NOINLINE. Returns `result`. */
int lithe_burn_stack(const lithe_trail *trail, int result);

#endif
