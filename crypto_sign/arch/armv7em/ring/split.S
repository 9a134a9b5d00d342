/* Decompose and w1Encode.
 *
 * Let u = a + gamma2 mod q, and let there be `steps` high parts. Then the high part is
 * floor(u * steps / q), the wrap at q - 1 included, and the remainder is the scaled low part plus
 * (q - 1) / 2. Both come from the product of `steps` with the fraction u * R / q. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

w1     .req r0
a      .req r1
t      .req r2
z      .req r3
x      .req r4
y      .req r5
fields .req r6
steps  .req r7
whole  .req r8
part   .req r9
bias   .req r10
q      .req r11
end    .req lr

/* Turns `c` into its scaled low part. Puts its high part in `high`, and at bit `at` of `fields`. */
.macro decompose c, at, high
    to_fraction \c, t
    umull   t, \high, \c, steps
    .if \at
    orr     fields, fields, \high, lsl #\at
    .endif
    umull   t, \c, t, q
    sub     \c, \c, q, lsr #1
.endm

/* The bias is gamma2 as a fraction, (2^31 - 256) / steps to within 1, plus 5. That keeps the error
 * positive, and under R / (q * steps) > 11, so the remainder is exact. */
.macro split_loop bits, count
    mov.w   steps, #\count
    constant bias, 0x7FFFFF00/\count+5
.Lturn_\bits:
    ldr     x, [a]
    ldr     y, [a, #4]
    decompose x, 0, fields
    str.w   x, [a]
    decompose y, \bits, z
    ldr     x, [a, #8]
    ldr     z, [a, #12]
    str.w   y, [a, #4]
    decompose x, 2*\bits, y
    str.w   x, [a, #8]
    decompose z, 3*\bits, y
    str     z, [a, #12]
    adds    a, #16
    strh    fields, [w1], #\bits / 2
    .if \bits == 6
    lsrs    fields, fields, #16
    cmp     a, end
    strb    fields, [w1, #-1]
    .else
    cmp.w   a, end
    .endif
    bne.w   .Lturn_\bits
    pop     {r4-r11, pc}
.endm

/* void lithe_split(uint8_t *w1, int32_t *a, size_t count, size_t bits)
 * In: |a| < q. */
function lithe_split
    push    {r4-r11, lr}
    add     end, a, r2, lsl #2
    constant q, Q
    constant part, FRACTION_PART
    movw    whole, #FRACTION_WHOLE
    cmp     r3, #6
    beq.n   .Lsix_bits
    split_loop 4, 16
.Lsix_bits:
    split_loop 6, 44
end_function lithe_split
