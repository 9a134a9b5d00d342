/* What every Arm source starts with.
 *
 * The preprocessor cannot see -mpure-code, so no source reads data from a code section. The
 * exceptions are builds that cannot be execute-only: position-independent ones, and those of an
 * older Clang for ARMv6-M. They find a table by its distance, which lies in the code. */
#ifdef __ARM_BIG_ENDIAN
#error "Lithe's assembly is little-endian only: choose a portable implementation and Keccak"
#endif

#if defined(__PIC__) || defined(__ARM_ROPI) || \
    (defined(__clang__) && __clang_major__ < 17 && __ARM_ARCH_ISA_THUMB < 2)
#define LITHE_LITERALS
#endif

/* GNU ld warns if only some objects have this note, so it follows the C compiler: GCC for bare
 * metal writes none. */
#if defined(__clang__) || defined(__unix__)
    .section .note.GNU-stack, "", %progbits
    .text
#endif

    .syntax unified
    .thumb

/* Each function has its own section, so that --gc-sections drops the unused ones. */
.macro local_function name
#ifdef LITHE_LITERALS
    .section .text.\name, "ax", %progbits
#else
    .section .text.\name, "0x20000006", %progbits /* "ax" and SHF_ARM_PURECODE */
#endif
    .balign 4
    .type \name, %function
\name:
.endm

.macro function name
    .global \name
    local_function \name
.endm

.macro end_function name
    .size \name, . - \name
.endm

/* On ARMv6-M this takes a low register, and changes the flags. */
.macro address register, symbol:vararg
#ifdef LITHE_LITERALS
    ldr     \register, .Ldistance\@
.Lfrom\@:
    add     \register, pc
    b       .Lpast\@
    .balign 4
.Ldistance\@:
    .word   \symbol - (.Lfrom\@ + 4)
.Lpast\@:
#elif __ARM_ARCH_ISA_THUMB >= 2
    movw    \register, #:lower16:(\symbol)
    movt    \register, #:upper16:(\symbol)
#else
    movs    \register, #:upper8_15:\symbol
    lsls    \register, \register, #8
    adds    \register, #:upper0_7:\symbol
    lsls    \register, \register, #8
    adds    \register, #:lower8_15:\symbol
    lsls    \register, \register, #8
    adds    \register, #:lower0_7:\symbol
#endif
.endm
