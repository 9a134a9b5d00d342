/* The first two layers of the NTT for one quarter, straight from bit fields.
 *
 * Each field has a load of its own. Fields 64 apart start at the same bit of a byte. With an
 * offset, the factors change sign and the offset's share is one constant, `base`. */
#include "arch/ring.h"
#include "arch/armv7em/field.inc"

out  .req r0        /* the last result of the turn before */
in   .req r1
low  .req r2        /* 0 between coefficients, as each reduction leaves it */
x0   .req r3
x1   .req r4
x2   .req r5
x3   .req r6
base .req r7
k1   .req r8
k2   .req r9
k3   .req r10
q    .req r11
qinv .req r12
last .req lr        /* a result that waits for the next loads */

/* Adds the other three fields to `high`, which holds the first and the base. */
.macro combine high
    smlal   low, \high, x1, k1
    smlal   low, \high, x2, k2
    smlal   low, \high, x3, k3
    montgomery low, \high, x1
.endm

/* The short loop, which takes one field a turn. `last` is the number of its last
 * bit. The word that is read ends with the field, so that it never passes the end of a key. */
.macro narrow_loop bits, operation
.Lnarrow_\bits:
    mov     last, #\bits - 1
    subs    in, #3
    .balign 4
.Lturn_\bits:
    add     x0, in, last, lsr #3
    and     low, last, #7
    eor     low, low, #7
    ldr.w   x1, [x0, #8 * \bits]
    ldr.w   x2, [x0, #16 * \bits]
    ldr.w   x3, [x0, #24 * \bits]
    ldr.w   x0, [x0]
    .irp x, x1, x2, x3
    lsls    \x, low
    lsrs    \x, \x, #32 - \bits
    .endr
    lsls    x0, low
    movs    low, #0
    \operation x0, base, x0, lsr #32 - \bits
    combine x0
    str     x0, [out, #4]!
    add     last, last, #\bits
    cmp     last, #64 * \bits
    blo     .Lturn_\bits
    pop     {r3-r11, pc}
.endm

/* Opens the function, and leaves the width in x0. The stack holds the address of the last result. */
.macro begin_fold
    address r12, lithe_fold_factors
    add     r12, r12, r3, lsl #4
    subs    out, #4
    add     r3, out, #256
    push    {r3-r11, lr}
    ldm     r12, {x1, k1, k2, k3}
    constant q, Q
    constant qinv, MINUS_Q_INVERSE
    uxtb    x0, r2
    lsrs    base, r2, #8
    beq     .Lfactors_ready
    .irp f, k1, k2, k3
    add     x1, \f
    .endr
    .irp f, k1, k2, k3
    rsb     \f, \f, #0
    .endr
.Lfactors_ready:
    smull   low, base, base, x1
    montgomery low, base, x1
.endm
