/* The NTT, in four passes of two layers. Each layer adds under 0.54q. butterfly.inc has the
 * register map. */
#include "arch/ring.h"
#include "arch/armv7em/ring/butterfly.inc"

/* The table holds, in the order of use:
 *   once                        a block of three pairs for layers 1 and 2
 *   for each quarter            a block for layers 3 and 4
 *     for each 16 coefficients  a block for layers 5 and 6, and four rows for layers 7 and 8
 * A row is w^2, w, w^3 and 2iw, each times R, where w is the first twiddle of layer 8 and i is
 * zeta^128. The first of the four also has -i * R and -1/q mod R, as a block overwrites them. */
    .equ BLOCK_BYTES, 24
    .equ QUARTER_BYTES, BLOCK_BYTES + 4 * (BLOCK_BYTES + 4 * 16 + 8)

    .section .rodata.ntt_twiddles, "a", %progbits
    .balign 4
ntt_twiddles:
#include "arch/armv7em/ring/ntt_twiddles.inc"
    .size ntt_twiddles, . - ntt_twiddles
    .global lithe_ntt_twiddles_end      /* for intt_compact.S */
lithe_ntt_twiddles_end:

/* In the last layers, these names replace the twiddles. */
square  .req r2
single  .req r3
cube    .req r8
twice_i .req r9
minus_i .req r10
qinv    .req r11

/* Layers 7 and 8 of four coefficients. Their twiddles serve only once, so Montgomery's product,
 * with one word for each, is faster here. With s = w * x1 + w^3 * x3, the last butterfly needs
 * i * (w * x1 - w^3 * x3), which is 2iw * x1 - i * s.
 * Stores what is in `t` to byte `pending` after the loads, and leaves x2 in `t`. */
.macro last_layers pending, first=0
    .if \first
    ldm     table!, {square, single, cube, twice_i, minus_i, qinv}
    .else
    ldm     table!, {square, single, cube, twice_i}
    .endif
    load_column 0, 4, 8
    str     t, [data, #\pending]
    smull   t, single, x1, single
    smlal   t, single, x3, cube
    montgomery t, single, cube
    smull   t, x3, x1, twice_i
    smlal   t, x3, single, minus_i
    montgomery t, x3, cube
    smull   t, square, x2, square
    montgomery t, square, cube
    subs    x2, x0, square
    adds    x0, x0, square
    subs    x1, x0, single
    str     x1, [data, #4]
    adds    x0, x0, single
    subs    x1, x2, x3
    str.w   x1, [data, #12]
    str     x0, [data], #16
    add.w   t, x2, x3
.endm

/* Layers 3 to 8 of the quarter at `data`, with its twiddles at `t`. Moves both on to the next
 * quarter. Needs `q`, and saves no register. The stack holds where the quarter ends. */
local_function ntt_six_layers
    ldm     t!, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
    push.w  {t, lr}
    add     lr, data, #64
.Llayers_3_4:
    columns two_layers, 4, 4, 64, 128, 16
    str     t, [data, #128 - 16]
    cmp     data, lr
    bne.w   .Llayers_3_4

    ldr     table, [sp]
    add     t, data, #256 - 64
    str     t, [sp]
    subs    data, #64
.Llayers_5_to_8:
    ldm     table!, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
    columns two_layers, 4, 4, 16, 32, 0
    last_layers 32, first=1
    .rept 3
    last_layers 8-16
    .endr
    ldr     x0, [sp]
    str     t, [data, #8 - 16]
    cmp     data, x0
    bne.w   .Llayers_5_to_8

    mov     t, table
    pop     {x0, pc}
end_function ntt_six_layers

/* void lithe_ntt(lithe_poly a)
 * In: |a| <= 4q. Out: |a| < 8.4q. */
function lithe_ntt
    push    {r4-r11, lr}
    constant q, Q
    address table, ntt_twiddles
    ldm     table, {w0, w0_ratio, w1, w1_ratio, w2, w2_ratio}
    add     lr, data, #256
.Llayers_1_2:
    columns two_layers, 4, 4, 256, 512, 16
    str     t, [data, #512 - 16]
    cmp     data, lr
    bne     .Llayers_1_2

    sub     data, data, #256
    address t, ntt_twiddles + BLOCK_BYTES
    .rept 4
    bl      ntt_six_layers
    .endr
    pop     {r4-r11, pc}
end_function lithe_ntt

/* void lithe_ntt_quarter(int32_t a[64], size_t quarter)
 * In: |a| <= 4q. Out: |a| < 7.3q. */
function lithe_ntt_quarter
    push    {r4-r11, lr}
    constant q, Q
    address r2, ntt_twiddles + BLOCK_BYTES
    mov     r3, #QUARTER_BYTES
    mla     t, r1, r3, r2
    bl      ntt_six_layers
    pop     {r4-r11, pc}
end_function lithe_ntt_quarter
