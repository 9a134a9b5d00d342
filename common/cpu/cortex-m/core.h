/* The Cortex-M's part of cpu/cpu.h: its system registers, and what must be inline. */
#ifndef CORE_H
#define CORE_H

#include <stdint.h>

#define SYST_CSR REGISTER(0xE000E010)
#define SYST_RVR REGISTER(0xE000E014)
#define SYST_CVR REGISTER(0xE000E018)
#define SCB_ICSR REGISTER(0xE000ED04)
#define SCB_VTOR REGISTER(0xE000ED08)
#define SCB_CFSR REGISTER(0xE000ED28)
#define SCB_MMFAR REGISTER(0xE000ED34)
#define SCB_BFAR REGISTER(0xE000ED38)
#define SCB_CPACR REGISTER(0xE000ED88)
#define MPU_TYPE REGISTER(0xE000ED90)
#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)
#define MPU_RLAR MPU_RASR /* on ARMv8-M */

#define CORE_TICK_MASK 0xFFFFFFU

enum { CSR_ENABLE = 1, CSR_INTERRUPT = 2, CSR_CORE_CLOCK = 4 };
enum { ICSR_PENDSTCLR = 1 << 25, ICSR_PENDSTSET = 1 << 26 };

static inline void core_stop_ticks(void) {
    SYST_CSR = CSR_CORE_CLOCK;
    SCB_ICSR = ICSR_PENDSTCLR;
}

static inline void core_start_ticks(void) {
    SYST_RVR = CORE_TICK_MASK;
    SYST_CVR = 0;
    SYST_CSR = CSR_CORE_CLOCK | CSR_INTERRUPT | CSR_ENABLE;
}

/* Undoes the start-up code's guard below the stack, which hides an STM32's system memory. */
static inline void core_unguard_stack(void) {
    if (MPU_TYPE != 0) {
        MPU_CTRL = 0;
    }
}

/* Returns the mask to restore. */
static inline uint32_t core_mask_interrupts(void) {
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
    return mask;
}

static inline void core_restore_interrupts(uint32_t mask) {
    __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
}

/* hal_get_time modulo 2^24, in one load. */
static inline uint32_t core_ticks(void) {
    return (0 - SYST_CVR) & CORE_TICK_MASK;
}

/* Burns about CORE_PAUSE_CYCLES, without touching the bus. */
#define CORE_PAUSE_CYCLES 1000U
static inline void core_pause(void) {
    uint32_t turns = CORE_PAUSE_CYCLES / 4;
    __asm__ volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
}

void Reset_Handler(void);
void SysTick_Handler(void);
void Fault_Handler(void);

#endif
