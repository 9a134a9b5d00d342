/* Keccak-f[1600] in under 1 KiB, on the state of arch/portable/keccak/lanes.c. It takes the two
 * passes of the portable permutation, with chi as a loop. All of it fits a flash cache of 1 KiB.
 *
 * Parities pass from chi to theta on the stack: those of the even halves, and above them the odd. */
#include "arch/keccak.h"
#include "arch/armv7em/asm.inc"

state .req r0
upper .req r1       /* state + 128, from which short instructions reach the later words */

/* iota's constants, after one that does nothing. Bits 0, 1, 3, 7 and 15 are those of the odd half,
 * and bit 4 stands for its bit 31. Bit 2 is the even half. Bit 5 marks the last round. */
    .section .rodata.keccak_short_constants, "a", %progbits
    .balign 2
keccak_short_constants:
    .hword  0
    .hword  0x0004, 0x0089, 0x009b, 0x8090, 0x008f, 0x8004, 0x809c, 0x0096
    .hword  0x000b, 0x000a, 0x8086, 0x8003, 0x808f, 0x001f, 0x009e, 0x0095
    .hword  0x0091, 0x0018, 0x0083, 0x8013, 0x809c, 0x0098, 0x8004, 0x8092 | 0x20
    .size keccak_short_constants, . - keccak_short_constants

/* A load or store of one word of the state. */
.macro access instruction, register, word
    .if (\word) < 32
    \instruction \register, [state, #4 * (\word)]
    .else
    \instruction \register, [upper, #4 * (\word) - 128]
    .endif
.endm

/* Adds theta's effect on half .Lhalf of column .Lx. The list has the even halves, then the odd. */
.macro add_effect register
    .set .Lnumber, 0
    .irp effect, r8, r4, r5, r6, r7, lr, r9, r10, r11, r12
    .if .Lnumber == .Lx + 5 * .Lhalf
    eors    \register, \register, \effect
    .endif
    .set .Lnumber, .Lnumber + 1
    .endr
.endm

/* One step along pi's cycle of 24 lanes. The word in `moving` takes the effect and rho's rotation,
 * and replaces the next. An odd rotation exchanges a lane's halves. */
.macro step moving, next
    add_effect \moving
    .set .Lstep, .Lstep + 1
    .set .Loffset, .Lstep * (.Lstep + 1) / 2 % 64
    .set .Lturn, (.Loffset + .Lhalf) / 2 % 32
    .if .Lturn
    ror     \moving, \moving, #32 - .Lturn
    .endif
    .set .Lhalf, .Lhalf ^ (.Loffset & 1)
    .set .Lnew_y, (2 * .Lx + 3 * .Ly) % 5
    .set .Lx, .Ly
    .set .Ly, .Lnew_y
    .set .Lword, 2 * .Lx + 10 * .Ly + .Lhalf
    .if .Lstep < 24
    access  ldr, \next, .Lword
    .endif
    access  str, \moving, .Lword
.endm

.macro theta_rho_pi half
    .set .Lhalf, \half
    .set .Lx, 0
    .set .Ly, 0
    .set .Lstep, 0
    access  ldr, r3, \half
    access  ldr, r2, 2+\half
    add_effect r3
    access  str, r3, \half
    .set .Lx, 1
    .rept 12
    step    r2, r3
    step    r3, r2
    .endr
.endm

/* One word of chi's result, which joins its column's parity. */
.macro chi x, b0, b1, b2, sum
    bic     r7, \b2, \b1
    eors    r7, \b0
    .if \x
    str     r7, [state, #8 * \x]
    .else
    str     r7, [state], #40
    .endif
    eor     \sum, r7
.endm

/* void lithe_keccak_permute(uint32_t state[50])
 * The frame holds the parities, which are wiped, and above them the address of the next constant. */
function lithe_keccak_permute
    address r1, keccak_short_constants
    push    {r1, r4-r11, lr}
    mov     r5, sp
    sub     sp, #40
    movs    r2, #36
.Lcolumn:
    adds    r1, state, r2
    ldr     r3, [r1]
    .irp y, 1, 2, 3, 4
    ldr     r4, [r1, #40 * \y]
    eors    r3, r4
    .endr
    str     r3, [r5, #-4]!
    subs    r2, #8
    bpl     .Lcolumn
    adds    r2, #36                 /* from -4 to the last even half, or from -8 to 28 */
    cmp     r2, #32
    beq     .Lcolumn

.Liota:
    ldm     sp, {r4-r12, lr}
    ldr     r1, [sp, #40]
    ldrh    r2, [r1], #2
    str     r1, [sp, #40]
    ubfx    r3, r2, #2, #1
    eors    r4, r3
    ldr     r1, [state]
    eors    r1, r3
    str     r1, [state]
    bic     r3, r2, #0x34
    lsrs    r2, r2, #4
    eor     r3, r3, r2, lsl #31
    eor     r9, r3
    ldr     r1, [state, #4]
    eors    r1, r3
    str     r1, [state, #4]
    lsrs    r2, r2, #2
    bcs     .Ldone

    /* Each parity serves two effects. In this order, an effect can replace one of its two. */
    mov     r2, r8
    eor     r8, r8, r10, ror #31
    eor     r10, r10, r7
    eor     r7, r7, r9, ror #31
    eor     r9, r9, r6
    eor     r6, r6, lr, ror #31
    eor     lr, lr, r5
    eor     r5, r5, r12, ror #31
    eor     r12, r12, r4
    eor     r4, r4, r11, ror #31
    eor     r11, r11, r2
    add     upper, state, #128
    theta_rho_pi 0
    theta_rho_pi 1

    adds    state, #4
.Lchi_half:
    movs    r7, #0
    .irp sum, r8, r9, r10, r11, r12
    mov     \sum, r7
    .endr
    add     lr, state, #200
    .balign 4
.Lchi_plane:
    ldr     r2, [state]
    ldr     r3, [state, #8]
    ldr     r4, [state, #16]
    ldr     r5, [state, #24]
    ldr     r6, [state, #32]
    chi     4, r6, r2, r3, r12
    chi     3, r5, r6, r2, r11
    chi     2, r4, r5, r6, r10
    chi     1, r3, r4, r5, r9
    chi     0, r2, r3, r4, r8
    cmp     state, lr
    bne     .Lchi_plane
    subs    state, #204
    subs    r7, upper, state
    cmp     r7, #128                /* equal after the odd halves, which come first */
    mov     r7, sp
    it      eq
    addeq   r7, #20
    stm     r7, {r8-r12}
    beq     .Lchi_half
    adds    state, #4
    b       .Liota

.Ldone:
    movs    r1, #0
    movs    r2, #0
    mov     r3, sp
    .rept 5
    stm     r3!, {r1, r2}
    .endr
    add     sp, #44
    pop     {r4-r11, pc}
end_function lithe_keccak_permute

/* uintptr_t lithe_keccak_bottom(void) */
function lithe_keccak_bottom
    mov     r0, sp
    subs    r0, #80
    bx      lr
end_function lithe_keccak_bottom
