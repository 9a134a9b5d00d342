/* The range test, alone and after an addition. */
#include "arch/ring.h"
#include "arch/armv7em/asm.inc"

a     .req r0
end   .req r1
below .req r2       /* -2^31 - low */
above .req r3       /* 2^31 - 1 - high */
/* r4 to r7 hold coefficients. */

/* int lithe_outside(const int32_t *a, size_t count, int32_t low, int32_t high)
 * low <= 0 <= high. Adding `below` or `above` saturates just if a coefficient is outside, and the
 * sticky Q flag remembers it. */
function lithe_outside
    push    {r4-r7}
    mvns    above, r3
    msr     APSR_nzcvq, r1      /* clears Q: `count` is under 2^27 */
    add     end, a, r1, lsl #2
    rsb     below, r2, #0x80000000
    add     above, above, #0x80000000
.Lturn:
    .rept 4
    ldm.w   a!, {r4-r7}
    .irp x, r4, r5, r6, r7
    qadd    r12, \x, below
    qadd    r12, \x, above
    .endr
    .endr
    cmp     a, end
    bne     .Lturn
    mrs     r0, APSR
    ubfx    r0, r0, #27, #1
    pop     {r4-r7}
    bx      lr
end_function lithe_outside

    .unreq  end
pair   .req r1
factor .req r4
half   .req r11     /* half a step of the second part, shifted as below */
end    .req lr

/* Shifted left by 5, the second part of `both` is its top half. */
.macro add_parts both, first, second
    add     r12, half, \both, lsl #16 - LITHE_PAIR_SHIFT
    smlatb  \second, r12, factor, \second
    sbfx    \both, \both, #0, #LITHE_PAIR_SHIFT
    mla     \first, \both, factor, \first
.endm

.macro two_pairs at
    ldr     r6, [pair, #\at + 4]
    ldr     r7, [a, #\at]
    ldr     r8, [a, #\at + 4]
    ldr     r9, [a, #\at + 1024]
    ldr     r10, [a, #\at + 1028]
    .if \at
    ldr.w   r5, [pair, #\at]
    .else
    ldr     r5, [pair], #16
    .endif
    add_parts r5, r7, r9
    add_parts r6, r8, r10
    str     r8, [a, #\at + 4]
    str     r9, [a, #\at + 1024]
    str     r10, [a, #\at + 1028]
    .if \at
    str.w   r7, [a, #\at]
    .else
    str     r7, [a], #16
    .endif
    .irp x, r7, r8, r9, r10
    qadd    r12, \x, below
    qadd    r12, \x, above
    .endr
.endm

/* int lithe_add_pair(int32_t *out, const int32_t *pair, int32_t factor, const lithe_range *range) */
function lithe_add_pair
    push    {r4-r11, lr}
    mov     factor, r2
    movs    r2, #0
    msr     APSR_nzcvq, r2
    ldm     r3, {below, above}
    mvns    above, above
    rsb     below, below, #0x80000000
    add     above, above, #0x80000000
    mov     half, #1 << 15
    add     end, a, #1024
.Lpairs:
    two_pairs 8
    two_pairs 0
    cmp     a, end
    bne     .Lpairs
    mrs     r0, APSR
    ubfx    r0, r0, #27, #1
    pop     {r4-r11, pc}
end_function lithe_add_pair
