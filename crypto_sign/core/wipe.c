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
    uint32_t difference = 0;
    for (const uint8_t *end = a + length; a < end; a += 4, b += 4) {
        difference |= lithe_load32(a) ^ lithe_load32(b);
    }
    return (int)lithe_if_negative((int32_t)(difference | (0 - difference)));
}

LITHE_INLINE uintptr_t least(uintptr_t a, uintptr_t b) {
    return a < b ? a : b;
}

/* A compiler may keep integers in floating-point and vector registers, which a context switch
 * saves. If this thread has used none, they are left alone, since the FPU may be off. */
LITHE_INLINE void clear_fp_registers(void) {
#if defined(LITHE_GNU_ARM) && __ARM_ARCH_PROFILE == 'M' &&                                         \
    (defined(__ARM_FP) || defined(__ARM_FEATURE_MVE))
    uint32_t control;
    __asm__ volatile("mrs %0, control\n tst %0, #4\n beq 1f\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n vmov d\\n, %1, %1\n .endr\n 1:"
                     : "=&r"(control)
                     : "r"(0)
                     : "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "cc");
#endif
}

/* On ARMv8-M nothing can have been pushed below the stack's limit, so the wipe stops there.
 * Unprivileged code reads 0 for it. */
LITHE_INLINE uintptr_t stack_limit(void) {
#if defined(LITHE_GNU_ARM) && __ARM_ARCH >= 8 && __ARM_ARCH_PROFILE == 'M' &&                      \
    __ARM_ARCH_ISA_THUMB >= 2
    uint32_t control, main_limit, process_limit;
    __asm__ volatile("mrs %0, control\n mrs %1, msplim\n mrs %2, psplim"
                     : "=r"(control), "=r"(main_limit), "=r"(process_limit));
    return (control & 2) != 0 ? process_limit : main_limit;
#else
    return 0;
#endif
}

LITHE_NOINLINE uintptr_t lithe_burn_limit(const lithe_trail *trail) {
#ifdef LITHE_GNU_ARM
    /* `lithe depth` reads these symbols. */
    __asm__(".set lithe_leaf_bytes_, %c0\n .set lithe_interrupt_bytes_, %c1\n"
            ".set lithe_burn_bytes_, %c2"
            :
            : "i"(LITHE_LEAF_BYTES), "i"(LITHE_INTERRUPT_BYTES), "i"(LITHE_BURN_BYTES));
#endif
    clear_fp_registers();
    const uintptr_t here = lithe_stack_pointer();
    const uintptr_t keccak_bytes = here - least(here, lithe_keccak_bottom());
    const uintptr_t used =
        least(least(trail->lowest, here) - LITHE_LEAF_BYTES, trail->keccak - keccak_bytes);
    const uintptr_t end = least(used - LITHE_INTERRUPT_BYTES, here - LITHE_BURN_BYTES);
    const uintptr_t limit = stack_limit();
    return (end > limit ? end : limit) & ~(uintptr_t)3;
}

#ifndef LITHE_GNU_ARM
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wvla"
#endif
LITHE_NOINLINE int lithe_burn_stack(const lithe_trail *trail, int result) {
    /* The stack pointer is read from a frame below this one, which the 64 bytes make up for. */
    const size_t words = (lithe_stack_pointer() - lithe_burn_limit(trail) + 64) / 4;
    volatile uint32_t frames[words];
    for (size_t i = 0; i < words; i++) {
        frames[i] = 0;
    }
    (void)frames;
    return result;
}
#endif
