/* Rejection sampling of the public matrix. */
#include "arch/ring.h"
#include "arch/armv6m/thumb1.inc"

out       .req r0
in        .req r1
q         .req r2
mask      .req r3
candidate .req r7

.macro offer
    ands    candidate, mask
    cmp     candidate, q
    bhs     .Lrejected\@
    stm     out!, {candidate}
.Lrejected\@:
.endm

/* size_t lithe_sample_uniform(uint32_t *words, size_t groups) */
function lithe_sample_uniform
    push    {r4-r7, lr}
    mov     lr, r0
    lsls    r2, r1, #5
    adds    r2, r0
    mov     r12, r2
    lsls    r1, r1, #3
    adds    in, r0
    load_q  q
    movs    mask, #1
    lsls    mask, mask, #23
    subs    mask, #1
.Lnext:
    ldm     in!, {r4, r5, r6}
    movs    candidate, r4
    offer
    lsrs    r4, r4, #24
    lsls    candidate, r5, #8
    orrs    candidate, r4
    offer
    lsrs    r5, r5, #16
    lsls    candidate, r6, #16
    orrs    candidate, r5
    offer
    lsrs    candidate, r6, #8
    offer
    cmp     in, r12
    bne     .Lnext
    mov     r1, lr
    subs    r0, r1
    lsrs    r0, r0, #2
    pop     {r4-r7, pc}
end_function lithe_sample_uniform
