/* The product of two transforms. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

out  .req r0
a_in .req r1
b_in .req r2
t    .req r3
q    .req r11
qinv .req r12
end  .req lr
/* r4 to r7 hold coefficients of a, and r8 to r10 those of b. */

/* a = a * b / R. Overwrites b and `scratch`. */
.macro times a, b, scratch
    smull   \b, \a, \a, \b
    montgomery \b, \a, \scratch
.endm

/* void lithe_pointwise(int32_t *out, const int32_t *a, const int32_t *b, size_t count)
 * In: |a|, |b| <= 12q. Out: |out| < 0.79q. */
function lithe_pointwise
    push    {r4-r11, lr}
    add     end, out, r3, lsl #2
    constant q, Q
    constant qinv, MINUS_Q_INVERSE
.Lturn:
    ldr     r5, [a_in, #4]
    ldr     r6, [a_in, #8]
    ldr     r8, [b_in, #4]
    ldr     r9, [b_in, #8]
    ldr     r4, [a_in], #16
    ldr     r10, [b_in], #16
    times   r5, r8, t
    times   r6, r9, t
    ldr     r7, [a_in, #-4]
    ldr     r8, [b_in, #-4]
    str.w   r5, [out, #4]
    times   r4, r10, t
    times   r7, r8, t
    str     r6, [out, #8]
    str     r7, [out, #12]
    str     r4, [out], #16
    cmp     out, end
    bne     .Lturn
    pop     {r4-r11, pc}
end_function lithe_pointwise
