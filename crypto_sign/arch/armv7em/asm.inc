/* What every ARMv7E-M source starts with. No kernel uses the FPU. */
#if !defined(__ARM_FEATURE_DSP) || __ARM_ARCH_ISA_THUMB < 2
#error "This assembly needs ARMv7E-M, as in a Cortex-M4: check -mcpu, or choose portable C"
#endif
#include "arch/arm.inc"

/* A function that is called through a pointer starts with this. */
.macro landing_pad
#ifdef __ARM_FEATURE_BTI_DEFAULT
    bti
#endif
.endm

/* The marks of a lithe_trail. */
    .equ .Llowest_mark, 0
    .equ .Lkeccak_mark, 4

/* lithe_lower of trail.h. Overwrites r12. */
.macro note_stack trail, mark, scratch
    ldr     \scratch, [\trail, #\mark]
    mov     r12, sp
    cmp     r12, \scratch
    it      lo
    strlo   r12, [\trail, #\mark]
.endm

/* A 32-bit ldr or str. A negative offset has no other form, and Clang refuses `.w` with one. */
.macro wide instruction, register, base, offset:vararg
    .if (\offset) < 0
    \instruction \register, [\base, #\offset]
    .else
    \instruction\().w \register, [\base, #\offset]
    .endif
.endm
