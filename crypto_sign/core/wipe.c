#include "core/wipe.h"

#include "arch/field.h"
#include "lithe_config.h"

void lithe_wipe(void *memory, size_t length) {
    /* The compiler cannot know what a volatile pointer calls. */
    void *(*volatile const set)(void *, int, size_t) = memset;
    if (memory != NULL) {
        set(memory, 0, length);
    }
}

int lithe_differ(const uint8_t *a, const uint8_t *b, size_t length) {
    int difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference;
}

/* The schedule's own depth suits optimised code on a 32-bit core. Other frames are larger. A ring
 * with larger frames names the least depth that it needs. */
#ifndef LITHE_BURN_BYTES
#if UINTPTR_MAX > 0xFFFFFFFF || (defined(__GNUC__) && !defined(__OPTIMIZE__))
#define LITHE_BURN_BYTES 2048
#elif defined(LITHE_LEAST_BURN_) && LITHE_LEAST_BURN_ > LITHE_BURN_BYTES_
#define LITHE_BURN_BYTES LITHE_LEAST_BURN_
#else
#define LITHE_BURN_BYTES LITHE_BURN_BYTES_
#endif
#endif

#ifndef LITHE_LEAST_SEED_BURN_
#define LITHE_LEAST_SEED_BURN_ 256
#endif
#define SEED_SHORTFALL                                                                             \
    (LITHE_LEAST_SEED_BURN_ > LITHE_BURN_BYTES ? LITHE_LEAST_SEED_BURN_ - LITHE_BURN_BYTES : 0)

LITHE_NOINLINE int lithe_burn_stack(int result) {
    /* A call from here would deepen the stack beyond what it is to clear. */
    volatile uint32_t frames[LITHE_BURN_BYTES / 4];
    for (size_t i = 0; i < LITHE_BURN_BYTES / 4; i++) {
        frames[i] = 0;
    }
    (void)frames;
    return result;
}

LITHE_INLINE int burn_below(volatile uint32_t *skipped, int result) {
    skipped[0] = 0;
    return lithe_burn_stack(result) + (int)skipped[0];
}

LITHE_NOINLINE int lithe_burn_deeper(int result) {
    volatile uint32_t skipped[8];
    return burn_below(skipped, result);
}

LITHE_NOINLINE int lithe_burn_after_seed(int result) {
    volatile uint32_t skipped[8 + SEED_SHORTFALL / 4];
    return burn_below(skipped, result);
}
