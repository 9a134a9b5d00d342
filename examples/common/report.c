#include "report.h"

#include "cpu/cpu.h"
#include "hal.h"
#include "runtime/output.h"

extern uint8_t link_data_start[], link_bss_end[];

static uint32_t stack_in_use;

void report_start(void) {
    stack_in_use = (uintptr_t)link_stack_top - (uintptr_t)link_stack_bottom - hal_get_stack_size();
    hal_spraystack();
    __asm__ volatile("cpsie i" : : : "memory"); /* the timer's frames are part of the RAM */
    core_restart_time();
}

static void figure(uint32_t value, const char *unit) {
    output_decimal(value);
    output_text(unit);
}

void report_finish(const char *who, const char *verdict, const char *detail) {
    const uint32_t cycles = (uint32_t)hal_get_time();
    const uint32_t stack = stack_in_use + hal_checkstack();

    output_text(who);
    output_text(verdict);
    hal_send_str(detail);
    output_text(who);
    figure(cycles, " cycles, ");
    figure(cycles / (BOARD_MHZ * 1000), " ms at ");
    figure(BOARD_MHZ, " MHz; RAM: ");
    figure(stack, " bytes of stack, ");
    figure((uintptr_t)link_bss_end - (uintptr_t)link_data_start, " static\n");
}
