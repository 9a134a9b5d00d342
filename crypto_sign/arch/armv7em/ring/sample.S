/* Rejection sampling of the public matrix. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

out   .req r0
in    .req r1
w0    .req r2
w1    .req r3
w2    .req r4
t     .req r5
q     .req r6
start .req r12
end   .req lr

/* A short `cmp` lets the `it` fold into it. */
.macro offer candidate
    cmp.n   \candidate, q
    it      lo
    strlo   \candidate, [out], #4
.endm

/* size_t lithe_sample_uniform(uint32_t *words, size_t groups)
 * Out: residues in [0, q). The writes never overtake the reads. */
function lithe_sample_uniform
    push    {r4-r6, lr}
    mov     start, out
    add     end, out, r1, lsl #5
    add     in, out, r1, lsl #3
    constant q, Q
.Lfour:
    ldm     in!, {w0, w1, w2}
    lsrs    t, w0, #24
    ubfx    w0, w0, #0, #23
    offer   w0
    bfi     t, w1, #8, #15
    offer   t
    lsr.w   w1, w1, #16
    bfi     w1, w2, #16, #7
    offer   w1
    ubfx    w2, w2, #8, #23
    offer   w2
    cmp     in, end
    bne     .Lfour
    sub     r0, out, start
    lsrs    r0, r0, #2
    pop     {r4-r6, pc}
end_function lithe_sample_uniform
