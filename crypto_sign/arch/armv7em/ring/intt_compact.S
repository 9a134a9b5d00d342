/* The inverse NTT in a fifth of the bytes of intt.S, by Gentleman-Sande butterflies. The inverse of
 * a twiddle is minus its mirror image within the layer, so this walks the table of ntt.S backwards
 * while the data go forwards. butterfly.inc has the register map. */
#include "arch/ring.h"
#include "arch/armv7em/ring/butterfly.inc"

    .equ SCALE, 41978               /* R^2 / 256 mod q */
    .equ SCALED_64, 1225192         /* that times zeta^64, and so on */
    .equ SCALED_128, -3975713
    .equ SCALED_192, -3024400
    .equ ZETA_128, 25847            /* times R */

/* In the first and last passes, these names replace the twiddles. */
k0    .req r2
k1    .req r3
k2    .req r8
k3    .req r9
stop  .req r10
qinv  .req r11

/* x = x * k / R */
.macro times x, k, scratch
    smull   t, \x, \x, \k
    montgomery t, \x, \scratch
.endm

/* out = (a * ka + b * kb) / R. Overwrites lr. */
.macro two_products out, a, ka, b, kb
    smull   t, \out, \a, \ka
    smlal   t, \out, \b, \kb
    montgomery t, \out, lr
.endm

/* a, b = a + b, b - a */
.macro sum_and_difference a, b
    sub.w   \b, \b, \a
    add.w   \a, \b, \a, lsl #1
.endm

/* a, b = a + b, (b - a) * w. The product is at most 3q/4 in size. */
.macro inverse_butterfly a, b, w
    subs    t, \b, \a
    adds    \a, \a, \b
    smmulr  \b, t, \w\()_ratio
    mul     t, t, \w
    mls     \b, \b, q, t
.endm

/* Two layers on `step` bytes of columns, under the block before `table`. Moves `data` past them.
 * A column's last result waits in `t` for the next loads. */
.macro middle_layers step
    ldmdb   table!, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
    add     t, data, #\step
    str.w   t, [sp]
.Lcolumns\@:
    .irp second, 0, 1
    ldr.w   x1, [data, #\step]
    ldr.w   x2, [data, #2 * \step]
    ldr.w   x3, [data, #3 * \step]
    ldr.w   x0, [data]
    .if \second
    str.w   t, [data, #2 * \step - 4]
    .endif
    inverse_butterfly x0, x1, w2
    inverse_butterfly x2, x3, w1
    inverse_butterfly x1, x3, w0
    str.w   x1, [data, #\step]
    str.w   x3, [data, #3 * \step]
    subs    t, x2, x0
    adds    x0, x0, x2
    str     x0, [data], #4
    smmulr  x2, t, w0_ratio
    mul     t, t, w0
    mls     t, x2, q, t
    .endr
    ldr.w   x0, [sp]
    str.w   t, [data, #2 * \step - 4]
    cmp     data, x0
    bne     .Lcolumns\@
    add     data, data, #3 * \step
.endm

/* void lithe_intt_compact(lithe_poly a)
 * In: |a| < 2^23, so sums of 256 fit. Out: |a| <= 3q/4. For other input, |a| < q.
 * The stack holds where the current loop ends, and where the polynomial starts. */
function lithe_intt_compact
    mov.w   r3, data
    push    {r2-r11, lr}
    constant q, Q
    address table, lithe_ntt_twiddles_end
.Lsixteen:
    constant qinv, MINUS_Q_INVERSE
    add     stop, data, #64
.Llayers_1_2:
    /* With d0 = x1 - x0 and d1 = x3 - x2, the odd outputs are (d1 + i d0) w and (d1 - i d0) w^3. */
    ldmdb   table!, {k0, k1, k2, k3}
    ldm.w   data, {x0, x1, x2, x3}
    movw    k3, #ZETA_128
    sum_and_difference x0, x1
    sum_and_difference x2, x3
    times   x1, k3, k3
    sum_and_difference x0, x2
    sum_and_difference x1, x3
    times   x2, k0, k3
    times   x1, k1, k3
    times   x3, k2, k3
    stm.w   data!, {x0, x1, x2, x3}
    sub     t, stop, data
    cmp     t, #16
    bhi     .Llayers_1_2
    itt     eq                      /* the last row comes with two words that are not needed */
    subeq   table, table, #8
    beq     .Llayers_1_2

    subs    data, #64
    .balign 4
    middle_layers 16
    ldr     t, [sp, #4]
    subs    t, data, t
    lsls    x0, t, #24
    bne.w   .Lsixteen
    sub     data, data, #256
    .balign 4
    middle_layers 64
    ldr     t, [sp, #4]
    subs    x0, data, t
    cmp     x0, #1024
    bne.w   .Lsixteen

    mov.w   data, t
    add     stop, data, #256
    constant qinv, MINUS_Q_INVERSE
    constant k0, SCALED_192
    constant k1, SCALED_64
    movw    k2, #SCALE
    constant k3, SCALED_128
.Llayers_7_8:
    /* As zeta^256 = -1, both odd outputs come from the same two twiddles. */
    ldr.w   x1, [data, #256]
    ldr.w   x2, [data, #512]
    ldr.w   x3, [data, #768]
    ldr.w   x0, [data]
    sum_and_difference x0, x1
    sum_and_difference x2, x3
    sum_and_difference x0, x2
    times   x2, k3, lr
    str.w   x2, [data, #512]
    two_products x2, x1, k0, x3, k1
    str.w   x2, [data, #256]
    two_products x2, x1, k1, x3, k0
    str.w   x2, [data, #768]
    times   x0, k2, lr
    str     x0, [data], #4
    cmp     data, stop
    bne     .Llayers_7_8
    pop     {r2-r11, pc}
end_function lithe_intt_compact
