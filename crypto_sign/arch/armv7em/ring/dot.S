/* Sums of products of transforms, with one reduction for each coefficient. Each number of terms
 * that a scheme needs has its own loop. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

out  .req r0
a_in .req r1
b_in .req r2
low  .req r3
high .req r4
q    .req r11
qinv .req r12
end  .req lr
/* r5 to r10 hold the factors of three terms. With seven terms, these point at the fifth. */
a_far .req r10
b_far .req lr

/* Loads `count` terms, the first of them `at` bytes past the pointers. */
.macro load_terms count, at, x, y, rest:vararg
    .if \count
    wide    ldr, \x, a_in, \at
    wide    ldr, \y, b_in, \at
    load_terms \count-1, \at+1024, \rest
    .endif
.endm

.macro multiply_terms count, instruction, x, y, rest:vararg
    .if \count
    \instruction low, high, \x, \y
    multiply_terms \count-1, smlal, \rest
    .endif
.endm

/* Adds terms to the sum, with the loads of three terms in each run. If `instruction` is smull, it
 * starts a new sum. The sum before it is then stored at byte `pending` of `out`, if that is
 * given. */
.macro add_terms count, at, instruction, pending
    .if \count > 3
    add_terms 3, \at, \instruction, \pending
    add_terms \count-3, \at+3072, smlal
    .else
    load_terms \count, \at, r5, r6, r7, r8, r9, r10
    .ifnb \pending
    str.w   high, [out, #\pending]
    .endif
    multiply_terms \count, \instruction, r5, r6, r7, r8, r9, r10
    .endif
.endm

/* `out` points to the last result of the turn before, so that the store can move it on. */
.macro end_turn terms, count
    montgomery low, high, r5
    str     high, [out, #4 * \count]!
    cmp     out, end
    bne     .Lterms_\terms
    pop     {r4-r11, pc}
    .balign 4
.endm

/* The loop for up to five terms, with `count` coefficients a turn. The offset of a load reaches
 * 4,095 bytes, which covers five polynomials only if the first offset is negative. */
.macro near_loop terms, count
.Lterms_\terms:
    adds    a_in, #4 * \count
    adds    b_in, #4 * \count
    .set .Lat, -4 * \count
    add_terms \terms, .Lat, smull
    .rept \count - 1
    .set .Lat, .Lat + 4
    montgomery low, high, r5
    add_terms \terms, .Lat, smull, .Lat+4*\count
    .endr
    end_turn \terms, \count
.endm

/* One coefficient of seven terms, which one pointer's offsets cannot all reach. A turn goes down to
 * offset 0, where the loads move the pointers on, and fetch the end of the loop into r9. */
.macro seven_terms at
    load_terms 3, \at+1024, r7, r8, r9, low, r5, r6
    .if \at < 12
    str.w   high, [out, #\at + 4]
    .endif
    multiply_terms 3, smull, r9, low, r5, r6, r7, r8
    ldr.w   r7, [a_far, #\at + 1024]
    ldr.w   r8, [b_far, #\at + 1024]
    ldr.w   r5, [a_far, #\at + 2048]
    ldr.w   r6, [b_far, #\at + 2048]
    multiply_terms 2, smlal, r5, r6, r7, r8
    .if \at
    load_terms 1, \at, r5, r6
    ldr.w   r7, [a_far, #\at]
    ldr.w   r8, [b_far, #\at]
    .else
    ldr     r5, [a_in], #16
    ldr     r6, [b_in], #16
    ldr     r7, [a_far], #16
    ldr     r8, [b_far], #16
    ldr.w   r9, [sp]
    .endif
    multiply_terms 2, smlal, r5, r6, r7, r8
    montgomery low, high, r5
.endm

/* void lithe_dot(lithe_poly out, const void *a, const int32_t *b, size_t terms)
 * In: 0 <= a < q, |b| <= 12q, terms <= 7. Out: |out| < q/2 + 7 * 12q * q / R < 0.67q. */
function lithe_dot
    push    {r4-r11, lr}
    constant q, Q
    constant qinv, MINUS_Q_INVERSE
    sub     out, out, #4
    add     end, out, #1024
    cmp     r3, #5
    beq.n   .Lterms_5
    bhi.w   .Lterms_7
    cmp.w   r3, #4
    beq.w   .Lterms_4
    b.w     .Lterms_1
    near_loop 5, 4
    near_loop 4, 4
    near_loop 1, 8
.Lterms_7:
    add.w   out, out, #4
    add     end, end, #4
    str     end, [sp, #-4]!
    add     a_far, a_in, #4096
    add     b_far, b_in, #4096
.Lseven:
    .irp at, 12, 8, 4, 0
    seven_terms \at
    .endr
    str     high, [out], #16
    cmp     out, r9
    bne     .Lseven
    pop     {r3-r11, pc}
end_function lithe_dot
