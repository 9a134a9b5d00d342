/* The kernel of the checksum, at a load and a multiplication for each word. */
#include "arch/ring.h"
#include "arch/armv7em/asm.inc"

low    .req r0
high   .req r1
words  .req r2
count  .req r3
factor .req r12
last   .req lr      /* the low word, between runs of loads */
/* r4 to r8, r10 and r11 hold words. Each becomes the low word in its turn. */

.macro load at, word, rest:vararg
    ldr.w   \word, [words, #\at]
    .ifnb \rest
    load    \at+4, \rest
    .endif
.endm

.macro steps before, word, rest:vararg
    umaal   \word, high, \before, factor
    .ifnb \rest
    steps   \word, \rest
    .endif
.endm

/* Eight words. The low word goes from `from` to `to`. */
.macro run at, from, to
    load    \at, r4, r5, r6, r7, r8, r10, r11, \to
    steps   \from, r4, r5, r6, r7, r8, r10, r11, \to
.endm

/* uint64_t lithe_sum_words(uint64_t sum, const void *words, size_t count) */
function lithe_sum_words
    push    {r4-r8, r10, r11, lr}
    movw    factor, #LITHE_SUM_FACTOR
    subs    count, #64
    blo     .Lrest
.Lturn:
    .irp at, 0, 64, 128, 192
    run     \at, low, last
    run     \at+32, last, low
    .endr
    add     words, words, #256
    subs    count, #64
    bhs     .Lturn
.Lrest:
    adds    count, #64
    beq     .Ldone
.Lword:
    ldr     r4, [words], #4
    umaal   r4, high, low, factor
    mov     low, r4
    subs    count, #1
    bne     .Lword
.Ldone:
    pop     {r4-r8, r10, r11, pc}
end_function lithe_sum_words
