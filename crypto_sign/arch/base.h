/* What all C in the library shares: byte order, and the hooks of the checks.
 *
 * The library assumes two's complement, and that >> of a negative number keeps its sign. So a
 * shift gives the mask "x < 0", and lithe_if_negative compares secrets without a branch. */
#ifndef LITHE_ARCH_BASE_H
#define LITHE_ARCH_BASE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "arch/names.h"

#ifdef __GNUC__
#define LITHE_INLINE static inline __attribute__((always_inline))
#define LITHE_NOINLINE __attribute__((noinline))
#define LITHE_MAY_BE_UNUSED __attribute__((unused))
#define LITHE_SELDOM(condition) __builtin_expect(condition, 0)
/* Pass no array: with its sanitizer, Clang 14 crashes on one. */
#define LITHE_ALIGNED(pointer) __builtin_assume_aligned(pointer, __alignof__(uint32_t))
typedef uint32_t __attribute__((may_alias)) lithe_any_word;
#else
#define LITHE_INLINE static inline
#define LITHE_NOINLINE
#define LITHE_MAY_BE_UNUSED
#define LITHE_SELDOM(condition) (condition)
#define LITHE_ALIGNED(pointer) (pointer)
typedef uint32_t lithe_any_word;
#endif

/* The alignment of a uint32_t. It is 4 on most cores, but 1 on the AVR, where a LITHE_WORKSPACE may
 * lie at any address. */
typedef struct {
    char first;
    uint32_t word;
} lithe_padded_word;
#define LITHE_WORD_ALIGNMENT offsetof(lithe_padded_word, word)

#define LITHE_STATIC_ASSERT(name, condition) typedef char lithe_assert_##name[(condition) ? 1 : -1]

/* Returns x, but hides from the optimiser what it knew of the value. */
LITHE_INLINE int32_t lithe_hide(int32_t x) {
#ifdef __GNUC__
    __asm__("" : "+r"(x));
    return x;
#else
    const volatile int32_t hidden = x;
    return hidden;
#endif
}

/* All ones if x < 0, else 0. A compiler turns a mask that it recognises back into a choice, and
 * that into a branch. It can recognise one by how x was made, or by how the mask is used, so both
 * are hidden. Every mask and flag that is made from a secret comes from here. */
LITHE_INLINE int32_t lithe_if_negative(int32_t x) {
    return lithe_hide(lithe_hide(x) >> 31);
}

/* Marks bytes that come from secrets but may decide a branch or an address. Each use says why. */
#ifndef LITHE_DECLASSIFY
#define LITHE_DECLASSIFY(pointer, length) ((void)0)
#endif

/* Tests build with -DLITHE_CHECK_BOUNDS, which traps when a stated bound fails. Such a build is not
 * constant time. */
#ifdef LITHE_CHECK_BOUNDS
static inline void lithe_check_bound(const int32_t *a, size_t count, int32_t bound) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] < -bound || a[i] > bound) {
            __builtin_trap();
        }
    }
}
#else
#define lithe_check_bound(a, count, bound) ((void)0)
#endif

/* Little-endian words at any alignment. GCC does not merge byte accesses at -Os. */
#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LITHE_KNOWN_LITTLE_ENDIAN 1
typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} lithe_unaligned;

LITHE_INLINE uint32_t lithe_load32(const void *from) {
    return ((const lithe_unaligned *)from)->value;
}

LITHE_INLINE void lithe_store32(void *to, uint32_t value) {
    ((lithe_unaligned *)to)->value = value;
}
#else
#define LITHE_KNOWN_LITTLE_ENDIAN 0

LITHE_INLINE uint32_t lithe_load32(const void *from) {
    const uint8_t *p = from;
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

LITHE_INLINE void lithe_store32(void *to, uint32_t value) {
    uint8_t *p = to;
    for (unsigned i = 0; i < 4; i++) {
        p[i] = (uint8_t)(value >> 8 * i);
    }
}
#endif

/* Zeroes or wipes any number of bytes, whose start is aligned as a uint32_t. */
void lithe_zero(void *words, size_t bytes);

/* For a few short copies, so that a bootloader need not link memcpy. Hiding each byte keeps the
 * compiler from calling that. 1 <= bytes. */
LITHE_INLINE void lithe_copy(void *to, const void *from, size_t bytes) {
    do {
        bytes--;
        ((uint8_t *)to)[bytes] = (uint8_t)lithe_hide(((const uint8_t *)from)[bytes]);
    } while (bytes != 0);
}

LITHE_INLINE uint64_t lithe_load64(const uint8_t *from) {
    return (uint64_t)lithe_load32(from + 4) << 32 | lithe_load32(from);
}

LITHE_INLINE void lithe_store64(uint8_t *to, uint64_t value) {
    lithe_store32(to, (uint32_t)value);
    lithe_store32(to + 4, (uint32_t)(value >> 32));
}

#endif
