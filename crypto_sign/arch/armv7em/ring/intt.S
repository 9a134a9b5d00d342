/* The inverse NTT, as a cyclic transform by decimation in time and a twist of output i by
 * zeta^-i. So it too uses Cooley-Tukey butterflies, which are one instruction shorter than
 * Gentleman-Sande's, and its first layers need few products. The twist and the scaling are part
 * of the last layer. butterfly.inc has the register map. */
#include "arch/ring.h"
#include "arch/armv7em/ring/butterfly.inc"

/* With z = 1/zeta, the table holds, in the order of use:
 *   for j < 16   the pairs of z^16j, z^8j and z^(8j + 128)
 *   once         -z^128 * R
 *   for j < 64   the pair of z^4j; then for i = j and j + 64, the three factors z^i, z^3i and
 *                2 * z^(i + 128), each times R^2 / 256 */
    .equ BLOCK_BYTES, 24

    .section .rodata.intt_twiddles, "a", %progbits
    .balign 4
intt_twiddles:
#include "arch/armv7em/ring/intt_twiddles.inc"
    .size intt_twiddles, . - intt_twiddles

/* As two_layers, where w0 and w1 are 1. Sums grow fourfold. */
.macro first_layers at, o1, o2, advance
    subs    t, x0, x2
    adds    x0, x0, x2
    subs    w0, x1, x3
    adds    x3, x1, x3
    subs    x1, x0, x3
    adds    x0, x0, x3
    store_first_pair \at, \o1, \advance
    smmulr  x0, w0, w2_ratio
    mls     x3, w0, w2, t
    mla     x3, x0, q, x3
    access  str, x3, \at+\o1+\o2-\advance
    rsb     t, x3, t, lsl #1
.endm

/* In the last pass, these names replace w1 and w2. */
k0   .req r8
k1   .req r9
root .req r10       /* -z^128 * R */
qinv .req r11

/* out = (a * ka + b * kb) / R */
.macro twist out, a, ka, b, kb, low, scratch
    smull   \low, \out, \a, \ka
    smlal   \low, \out, \b, \kb
    montgomery \low, \out, \scratch
.endm

/* Layers 7 and 8 of one column. If output i is u + v, then output i + 128 is z^128 * (u - v). It
 * is found as z^128 * (2u - output i), which needs one factor less from the table.
 * The last result is left in `t`. With `pending`, stores the one that the column before left. */
.macro last_layers pending
    ldm     table!, {w0, w0_ratio, k0, k1}
    ldr.w   x1, [data, #512]
    ldr.w   x2, [data, #256]
    ldr.w   x3, [data, #768]
    ldr.w   x0, [data]
    .if \pending
    str     t, [data, #768 - 4]
    .endif
    butterfly x0, x2, w0
    butterfly x1, x3, w0
    twist   k0, x0, k0, x1, k1, t, k1
    str     k0, [data], #4
    smull   t, x1, k0, root
    ldm     table!, {w0, w0_ratio, k0, k1}
    smlal   t, x1, x0, w0
    montgomery t, x1, x0
    str     x1, [data, #512 - 4]
    twist   x1, x2, w0_ratio, x3, k0, t, x0
    str     x1, [data, #256 - 4]
    twist   t, x2, k1, x1, root, x0, x3
.endm

/* void lithe_intt(lithe_poly a)
 * In: |a| < 2^23. Four layers leave under 2^27, and three add under 1.7q. An output is two of
 * those times factors of at most q/2, so |a| < q/2 + q/28. For other input, |a| < q.
 * The stack holds where the current loop ends. */
function lithe_intt
    add     t, data, #1024
    push    {t, r4-r11, lr}
    constant q, Q
    address table, intt_twiddles
    ldrd    w2, w2_ratio, [table, #16]
    mov.w   w1, t
.Llayers_1_2:
    columns first_layers, 4, 16, 8, 4, 0
    /* In layers 3 and 4, column 0 of these 16 coefficients has the same twiddles again. */
    load_column 0, 32, 16
    str     t, [data, #4]
    first_layers 0, 32, 16, 64
    str     t, [data, #16 - 64]
    cmp     data, w1
    bne     .Llayers_1_2

    /* Columns 1 to 3 use blocks 4, 8 and 12 of the table. */
    sub     data, data, #1024 - 4
    add     table, table, #4 * BLOCK_BYTES
    add     t, data, #256 - 4
    str.w   t, [sp]
.Llayers_3_4_column:
    ldm     table, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
.Llayers_3_4:
    columns two_layers, 4, 256, 32, 16, 64
    ldr.w   x0, [sp]
    str     t, [data, #16 - 64]
    cmp.w   data, x0
    bcc.w   .Llayers_3_4
    sub     data, data, #256 - 4
    add     table, table, #4 * BLOCK_BYTES
    subs    x0, x0, data
    cmp     x0, #256 - 16
    bne.w   .Llayers_3_4_column

    sub     table, table, #16 * BLOCK_BYTES
    subs    data, #16
    movs    t, #64
    add     t, data
    str     t, [sp]
.Llayers_5_6:
    ldm     table!, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
    columns two_layers, 4, 256, 128, 64, 4
    ldr     x0, [sp]
    str     t, [data, #64 - 4]
    cmp.w   data, x0
    bne.w   .Llayers_5_6

    ldr     root, [table], #4
    subs    data, #64
    adds    x0, #256 - 64
    str.w   x0, [sp]
    constant qinv, MINUS_Q_INVERSE
.Llayers_7_8:
    last_layers 0
    last_layers 1
    ldr.w   x0, [sp]
    str     t, [data, #768 - 4]
    cmp     data, x0
    bne     .Llayers_7_8
    pop     {t, r4-r11, pc}
end_function lithe_intt
