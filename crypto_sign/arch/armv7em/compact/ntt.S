/* The NTT and its inverse in the least flash: a layer at a time, with no table of all twiddles.
 * Reversed bits add, so a twiddle is the product of those of its index's two nibbles. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

low     .req r0
high    .req r1
node    .req r2
end     .req r3     /* of the lower half of this node's coefficients */
root    .req r4
x       .req r5
y       .req r6
t       .req r7
m       .req r8
q       .req r9
qinv    .req r10
factors .req r11
stop    .req r12    /* the end of all the coefficients */
step    .req lr     /* the bytes from `low` to `high` */

    .equ SCALE, 41978               /* R^2 / 256 mod q */

/* a = a * b / R */
.macro times a, b
    smull   t, \a, \a, \b
    montgomery t, \a, m
.endm

.macro load_constants
    constant q, Q
    constant qinv, MINUS_Q_INVERSE
    address factors, lithe_twiddle_factors
.endm

/* Applies the macro `butterfly` to a whole layer. The twiddles are under 0.501q in size. */
.macro layer butterfly, direction
.Lnode\@:
    and     x, node, #15
    lsrs    y, node, #4
    adds    y, #16
    adds    node, #\direction
    ldr     x, [factors, x, lsl #2]
    ldr     root, [factors, y, lsl #2]
    times   root, x
    add     high, low, step
    mov     end, high
    .balign 4
.Lpair\@:
    ldr     y, [high]
    ldr     x, [low]
    \butterfly
    str     y, [high], #4
    str     x, [low], #4
    cmp     low, end
    bne     .Lpair\@
    mov     low, high
    cmp     low, stop
    bne     .Lnode\@
.endm

.macro forward_butterfly
    times   y, root
    subs    y, x, y
    rsb     x, y, x, lsl #1
.endm

.macro inverse_butterfly
    subs    y, y, x
    add     x, y, x, lsl #1
    times   y, root
.endm

/* Every layer below the tree node in r2, on the r1 bytes at r0. Each adds under 0.52q. The stack
 * holds where the coefficients start, and the layer's first node. */
local_function forward_layers
    push    {low, node, r4-r11, lr}
    load_constants
    add     stop, low, r1
    mov     step, r1
.Lforward:
    lsr     step, step, #1
    layer   forward_butterfly, 1
    pop     {low, node}
    lsls    node, node, #1
    push    {low, node}
    cmp     step, #4
    bne     .Lforward
    pop     {low, node, r4-r11, pc}
end_function forward_layers

/* void lithe_ntt(lithe_poly a)
 * In: |a| <= 4q. Out: |a| < 8.2q. */
function lithe_ntt
    mov     r1, #1024
    movs    node, #1
    b       forward_layers
end_function lithe_ntt

/* void lithe_ntt_quarter(int32_t a[64], size_t quarter) */
function lithe_ntt_quarter
    adds    node, r1, #4
    mov     r1, #256
    b       forward_layers
end_function lithe_ntt_quarter

/* void lithe_intt(lithe_poly a)
 * The inverse of a twiddle is minus its mirror image within the layer, so the nodes count down.
 * In: |a| < 2^23, so sums of 256 fit. Out: |a| < 0.51q, for any input. */
function lithe_intt
    push    {r4-r11, lr}
    load_constants
    add     stop, low, #1024
    movs    node, #255
    mov     step, #4
.Linverse:
    layer   inverse_butterfly, -1
    sub     low, low, #1024
    lsl     step, step, #1
    cmp     node, #0
    bne     .Linverse
    movw    root, #SCALE
.Lscale:
    ldr     x, [low]
    times   x, root
    stmia   low!, {x}
    cmp     low, stop
    bne     .Lscale
    pop     {r4-r11, pc}
end_function lithe_intt

function lithe_intt_compact
    b       lithe_intt
end_function lithe_intt_compact
