/* Sums of table rows, four bytes to a word. No sum passes 255, so no carry crosses a byte. */
#include "arch/ring.h"
#include "arch/armv7em/asm.inc"

x       .req r0
table   .req r1
offsets .req r2
state   .req r3     /* the terms left, less one, in the top half; `first` in the bottom half */
y       .req r12
row     .req lr
/* r4 to r11 hold the sums. */

.macro add_words at, sum0, sum1
    ldr.w   x, [row, #\at]
    ldr     y, [row, #\at + 4]
    .if \at == 24
    ldrh    row, [offsets], #2      /* the next, which costs least at the end of a run */
    .endif
    add     \sum0, x
    add     \sum1, y
.endm

/* void lithe_sparse_sum(uint8_t sums[32], const uint8_t table[544], const uint16_t *offsets,
 *                       size_t terms, size_t first)
 * terms <= 2^16. The time depends on the alignment of the rows, which is public. */
function lithe_sparse_sum
    push    {r0, r4-r11, lr}
    ldr.w   y, [sp, #40]
    subs    r3, #1
    movs    r4, #0
    pkhbt   state, y, r3, lsl #16
    .irp sum, r5, r6, r7, r8, r9, r10
    mov     \sum, r4
    .endr
    mov.w   r11, #0
    ldrh    row, [offsets], #2
.Lterm:
    add.w   x, row, state
    ubfx    x, x, #0, #9
    add.w   row, table, x
    subs    state, state, #1 << 16
    add_words 0, r4, r5
    add_words 8, r6, r7
    add_words 16, r8, r9
    add_words 24, r10, r11
    bcs     .Lterm
    pop     {r0}
    stm     r0, {r4-r11}
    pop     {r4-r11, pc}
end_function lithe_sparse_sum
