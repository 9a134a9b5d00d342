/* The fold, with fast loops for z. That of t1 runs less often. */
#include "arch/armv7em/ring/fold.inc"

/* The loop for the widths of z, 18 and 20 bits. `count` fields fill an even number of bytes, and
 * each lies within a word at an even offset, which costs at most one cycle more than an aligned
 * one. */
.macro wide_loop bits, count
    .balign 4
.Lturn_\bits:
    .set .Lfield, 0
    .rept \count
    .set .Lat, .Lfield * \bits / 16 * 2
    .set .Lfrom, .Lfield * \bits % 16
    ldr.w   x1, [in, #.Lat + 8 * \bits]
    ldr.w   x2, [in, #.Lat + 16 * \bits]
    ldr.w   x3, [in, #.Lat + 24 * \bits]
    ldr.w   x0, [in, #.Lat]
    .if .Lfield
    str     last, [out, #4 * .Lfield]
    .endif
    .irp x, x1, x2, x3
    ubfx    \x, \x, #.Lfrom, #\bits
    .endr
    .if .Lfrom + \bits == 32
    sub     last, base, x0, lsr #.Lfrom
    .else
    ubfx    x0, x0, #.Lfrom, #\bits
    sub     last, base, x0
    .endif
    combine last
    .set .Lfield, .Lfield + 1
    .endr
    ldr.w   x0, [sp]
    str     last, [out, #4 * \count]!
    adds    in, #\count * \bits / 8
    cmp     out, x0
    bne     .Lturn_\bits
    pop     {r3-r11, pc}
.endm

/* void lithe_fold(int32_t out[64], const uint8_t *in, uint32_t format, size_t quarter)
 * Out: |out| < 2^20 + 2 * 0.51q < 1.2q. */
function lithe_fold
    begin_fold
    cmp     x0, #18
    beq     .Lturn_18
    bhi     .Lturn_20
    narrow_loop 10, add
    wide_loop 20, 4
    wide_loop 18, 8
end_function lithe_fold
