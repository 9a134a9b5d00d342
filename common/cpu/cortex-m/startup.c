/* The vector table, and the way from reset to main. */
#include "boards/board.h"
#include "cpu/start.h"

/* No device interrupt is ever enabled, so the table ends at SysTick. */
__attribute__((section(".vectors"), used)) static const struct {
    const uint32_t *stack;
    void (*reset)(void);
    void (*unexpected[13])(void);
    void (*systick)(void);
} vectors = {
    link_stack_top,
    Reset_Handler,
    {Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler,
     Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler, Fault_Handler,
     Fault_Handler},
    SysTick_Handler,
};

__attribute__((weak)) void board_reset(void) {}

enum { MPU_ENABLE = 1, MPU_DEFAULT_MAP = 4, RBAR_READ_ONLY = 2 << 1, RBAR_NO_CODE = 1 };
enum { GUARD_BITS = 24, GUARD_BYTES = 1 << GUARD_BITS }; /* more than any frame can jump */

/* What lies below RAM may ignore a write, as an STM32's system memory can, so an overflow need not
 * fault by itself. A region of the MPU must be aligned to its size. */
static void guard_stack(void) {
    const uintptr_t bottom = (uintptr_t)link_stack_bottom;
    if (MPU_TYPE != 0 && bottom % GUARD_BYTES == 0) {
        MPU_RNR = 0;
#if __ARM_ARCH >= 8
        /* This MPU cannot forbid reading, but an overflow writes first. */
        MPU_RBAR = (bottom - GUARD_BYTES) | RBAR_READ_ONLY | RBAR_NO_CODE;
        MPU_RLAR = (bottom - 32) | MPU_ENABLE; /* the region's last 32 bytes */
#else
        MPU_RBAR = bottom - GUARD_BYTES;
        MPU_RASR = (GUARD_BITS - 1) << 1 | MPU_ENABLE; /* and no access */
#endif
        MPU_CTRL = MPU_DEFAULT_MAP | MPU_ENABLE;
    }
}

void Reset_Handler(void) {
    board_reset();
    guard_stack();
    SCB_VTOR = (uintptr_t)&vectors;
#ifndef __ARM_ARCH_6M__
    SCB_CPACR |= 0xFU << 20; /* our code has no use for the FPU, but other implementations do */
#endif
    __asm__ volatile("dsb\n isb" : : : "memory");
    core_run_main();
}

/* It must not sleep: a sleeping STM32 shuts its debugger out, and the next flash then fails. The
 * second branch holds a core on which a glitch has skipped the first. */
void core_halt(void) {
    SYST_CSR = 0;
    __asm__ volatile("b .\n b .");
    __builtin_unreachable();
}
