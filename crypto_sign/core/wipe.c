#include "core/wipe.h"

#include "arch/keccak.h"

/* A Cortex-M pushes up to 108 bytes for an exception with floating-point state, and a scheduler
 * saves 100 more on the same stack to switch tasks. */
#ifndef LITHE_INTERRUPT_BYTES
#define LITHE_INTERRUPT_BYTES 208
#endif

/* The least depth to wipe. It is for plugged-in code with large frames. */
#ifndef LITHE_BURN_BYTES
#define LITHE_BURN_BYTES 0
#endif

void lithe_wipe(void *memory, size_t length) {
    /* The compiler cannot know what a volatile pointer calls. */
    void *(*volatile const set)(void *, int, size_t) = memset;
    if (memory != NULL) {
        set(memory, 0, length);
    }
}

LITHE_NOINLINE int lithe_differ(const uint8_t *a, const uint8_t *b, size_t length,
                                lithe_trail *trail) {
    lithe_reach(trail);
    int difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference;
}

LITHE_INLINE uintptr_t least(uintptr_t a, uintptr_t b) {
    return a < b ? a : b;
}

LITHE_NOINLINE int lithe_burn_stack(const lithe_trail *trail, int result) {
    const uintptr_t bottom = lithe_keccak_bottom();
#if defined(__GNUC__) && defined(__arm__)
    /* The next interrupt would push these registers. The symbols are for `lithe depth`. */
    __asm__ volatile("movs r1, #0\n movs r2, #0\n movs r3, #0\n mov r12, r1\n"
                     ".set lithe_leaf_bytes_, %c0\n"
                     ".set lithe_interrupt_bytes_, %c1\n"
                     ".set lithe_burn_bytes_, %c2"
                     :
                     : "i"(LITHE_LEAF_BYTES), "i"(LITHE_INTERRUPT_BYTES), "i"(LITHE_BURN_BYTES)
                     : "r1", "r2", "r3", "r12", "cc");
#endif
    const uintptr_t here = lithe_stack_pointer();
    const uintptr_t used = least(least(trail->lowest, here) - LITHE_LEAF_BYTES,
                                 trail->keccak - (here - least(here, bottom)));
    const uintptr_t end = least(used - LITHE_INTERRUPT_BYTES, here - LITHE_BURN_BYTES);
#if defined(__GNUC__) && defined(__arm__)
    const size_t words = (here - end + 3) / 4;
#else
    const size_t words = (here - end + 3) / 4 + 16; /* `here` may lie below this frame */
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wvla"
#endif
    /* A call from here would deepen the stack beyond what it is to clear. */
    volatile uint32_t frames[words];
    for (size_t i = words; i > 0; i--) {
        frames[i - 1] = 0;
    }
    (void)frames;
    return result;
}
