/* 64-bit time from the DWT's 32-bit cycle counter, for a board that takes it in place of systick.c.
 * SysTick still runs: it serves core_ticks, and its interrupt sees that no wrap goes unnoticed. */
#include "cpu/cpu.h"
#include "hal.h"
#include "runtime/output.h"

#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_CYCCNT REGISTER(0xE0001004)
#define DCB_DEMCR REGISTER(0xE000EDFC)

enum { CTRL_CYCCNTENA = 1, DEMCR_TRCENA = 1 << 24 };

static uint64_t last_time;

static inline uint64_t read_counter(void) {
    const uint32_t mask = core_mask_interrupts();
    const uint64_t time = last_time + (DWT_CYCCNT - (uint32_t)last_time);
    last_time = time;
    core_restore_interrupts(mask);
    return time;
}

void SysTick_Handler(void) {
    (void)read_counter();
}

void core_restart_time(void) {
    core_stop_ticks();
    DCB_DEMCR |= DEMCR_TRCENA;
    last_time = 0;
    DWT_CYCCNT = 0;
    DWT_CTRL |= CTRL_CYCCNTENA;
    core_start_ticks();
}

/* The counter belongs to the debugger too, and pyOCD clears DEMCR as it leaves. */
uint64_t hal_get_time(void) {
    const uint64_t time = read_counter();
    if (!(DCB_DEMCR & DEMCR_TRCENA)) {
        output_fail("a debugger stopped the cycle counter");
    }
    return time;
}
