/* w at 24 bits a coefficient, in the layout that arch/portable/w24.c describes. */
#include "arch/storage.h"
#include "arch/armv6m/thumb1.inc"

w         .req r0
residues  .req r1
factors   .req r2
x         .req r3
y         .req r4
product   .req r5
tmp       .req r6
q         .req r7
fourth    .req r8
q_inverse .req r12 /* modulo R */
last      .req lr

/* The fourth coefficient, from the low bytes of the three words at w. */
.macro load_fourth to
    ldrb    \to, [w, #8]
    sxtb    \to, \to
.irp at, 4, 0
    ldrb    tmp, [w, #\at]
    lsls    \to, \to, #8
    orrs    \to, tmp
.endr
.endm

.macro store_fourth from
    strb    \from, [w]
.irp at, 4, 8
    lsrs    \from, \from, #8
    strb    \from, [w, #\at]
.endr
.endm

/* product = 2^8 * (x * y - m * q) / R, Montgomery's quotient, to within 36. The quotient is a whole
 * number, so rounding finds it, and no carry between partial products is needed.
 * In: x < 2^23, |y| <= 12q < 2^8 * 2^19. Out: the quotient is under 0.53q in size. */
.macro multiply
    ldm     residues!, {x}
    ldm     factors!, {y}
    asrs    product, y, #19
    muls    product, x
    asrs    product, product, #5
    lsls    tmp, y, #13
    lsrs    tmp, tmp, #13
    muls    y, x
    lsrs    x, x, #10
    muls    x, tmp
    lsrs    x, x, #14
    adds    product, x
    mov     tmp, q_inverse
    muls    y, tmp /* y is now m; the shifts multiply it by q = 2^23 - 2^13 + 1 */
    asrs    y, y, #1
    subs    product, y
    asrs    y, y, #10
    adds    product, y
    asrs    y, y, #13
    subs    product, y
.endm

/* x += the quotient. Out: |x| <= 2^22 + 2^14. */
.macro accumulate
    asrs    product, product, #8
    adcs    x, product /* the bit shifted out rounds */
    asrs    tmp, x, #22
    adds    tmp, #1
    asrs    tmp, tmp, #1
    muls    tmp, q
    subs    x, tmp
.endm

/* The frame: four residues, then where the next four are, and the end of w. */
#define SOURCE 16
#define END 20
#define FRAME 24

/* void lithe_w_mac(lithe_w_chunk *w, const void *a, const int32_t b[32])
 * Residues that are not aligned go through the frame, four at a time. Those of A are public. */
function lithe_w_mac
    push    {r4-r7, lr}
    mov     r4, r8
    push    {r4}
    sub     sp, #FRAME
    movs    tmp, #96
    adds    tmp, w
    mov     last, tmp
    str     tmp, [sp, #END]
    load_q  q
    sparse_constant tmp, 7, 1
    mov     q_inverse, tmp
    lsls    tmp, residues, #30
    beq     .Lgroup
.Lunaligned:
    mov     y, sp
    add     product, sp, #SOURCE
.Lcopy:
    load_bytes x, residues, 0, 3, tmp
    adds    residues, #4
    stm     y!, {x}
    cmp     y, product
    bne     .Lcopy
    str     residues, [y]
    mov     residues, sp
    movs    tmp, #12
    adds    tmp, w
    mov     last, tmp
.Lgroup:
    load_fourth x
    mov     fourth, x
.irp at, 0, 4, 8
    multiply
    ldr     x, [w, #\at]
    asrs    x, x, #8
    accumulate
    lsls    x, x, #8
    str     x, [w, #\at]
.endr
    multiply
    mov     x, fourth
    accumulate
    store_fourth x
    adds    w, #12
    cmp     w, last
    beq     .Lat_last
    b       .Lgroup
.Lat_last:
    ldr     tmp, [sp, #END]
    cmp     w, tmp
    beq     .Lreturn
    ldr     residues, [sp, #SOURCE]
    b       .Lunaligned
.Lreturn:
    add     sp, #FRAME
    pop     {r4}
    mov     r8, r4
    pop     {r4-r7, pc}
end_function lithe_w_mac

/* void lithe_w_load(int32_t *out, const lithe_w_chunk *w, size_t chunks)
 * Backwards, so that the output never overtakes the input. */
function lithe_w_load
    push    {r4-r6, lr}
    mov     last, r0
    lsls    r3, r2, #7
    adds    r3, r0
    movs    r0, #96
    muls    r0, r2
    adds    w, r1
.Lload_next:
    subs    w, #12
    subs    r3, #16
    load_fourth r5
    ldm     w!, {r1, r2, r4}
    subs    w, #12
    asrs    r1, r1, #8
    asrs    r2, r2, #8
    asrs    r4, r4, #8
    stm     r3!, {r1, r2, r4, r5}
    subs    r3, #16
    cmp     r3, last
    bne     .Lload_next
    pop     {r4-r6, pc}
end_function lithe_w_load

/* void lithe_w_store(lithe_w_chunk *w, const int32_t *in, size_t chunks) */
function lithe_w_store
    push    {r4, r5, lr}
    lsls    r2, r2, #7
    adds    r2, r1
    mov     last, r2
.Lstore_next:
    ldm     r1!, {r2, r3, r4, r5}
    lsls    r2, r2, #8
    lsls    r3, r3, #8
    lsls    r4, r4, #8
    stm     w!, {r2, r3, r4}
    subs    w, #12
    store_fourth r5
    adds    w, #12
    cmp     r1, last
    bne     .Lstore_next
    pop     {r4, r5, pc}
end_function lithe_w_store
