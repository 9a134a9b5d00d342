/* What programs need of a core, beyond hal.h. Each folder beside this file supplies it for one
 * architecture. */
#ifndef CPU_H
#define CPU_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "cpu/cortex-m/core.h"
#elif defined(__riscv)
#include "cpu/rv32/core.h"
#endif

/* The linker script sets these. */
extern uint32_t link_stack_bottom[], link_stack_top[];

/* Sets hal_get_time to 0. A measurement that follows meets the same timer interrupts whatever
 * ran before it. */
void core_restart_time(void);

/* Spins for ever, awake, so that a debugger can still connect. */
__attribute__((noreturn)) void core_halt(void);

/* A program without a board links semihosted.S, and reaches the host through the debugger. */

uintptr_t core_semihost(uintptr_t operation, uintptr_t argument);

/* Returns the caller's stack pointer. */
uint32_t *core_stack_pointer(void);

/* The program supplies these two. They are entered at reset and at any exception, on an empty
 * stack. */
__attribute__((noreturn)) void core_main(void);
__attribute__((noreturn)) void core_fault(void);

#endif
