/* The way from reset to main. */
#include "boards/board.h"
#include "cpu/start.h"

void Reset_Handler(void);
void Fault_Handler(void);

__attribute__((weak)) void board_reset(void) {}

__attribute__((used, noreturn)) static void start(void) {
    board_reset();
    CSR_WRITE(mtvec, Fault_Handler);
    core_run_main();
}

/* The core starts at the first address of flash, where the linker puts this section. */
__attribute__((section(".vectors"), naked, used)) void Reset_Handler(void) {
    __asm__("la sp, link_stack_top\n tail start");
}

void core_halt(void) {
    for (;;) {
    }
}
