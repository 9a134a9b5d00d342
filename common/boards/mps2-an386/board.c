/* Arm's MPS2 with the Cortex-M4 image AN386, as QEMU emulates it. The console is the CMSDK UART0.
 * There is no random generator, so the host stands in for one. */
#include "boards/board.h"

#include "cpu/cpu.h"
#include "runtime/host.h"

#define UART0_DATA REGISTER(0x40004000)
#define UART0_STATE REGISTER(0x40004004)
#define UART0_CTRL REGISTER(0x40004008)
#define UART0_BAUDDIV REGISTER(0x40004010)

enum { STATE_TX_FULL = 1, STATE_RX_FULL = 2, CTRL_TX = 1, CTRL_RX = 2 };

#define CLOCK_HZ 25000000U
#define PAUSES 100U

/* QEMU's core runs far faster than its clock says. The wait for the host is counted in pauses, so
 * it needs the true speed. */
static uint32_t measure_speed(void) {
    core_restart_time();
    for (uint32_t i = 0; i < PAUSES; i++) {
        core_pause();
    }
    const uint64_t hz = (uint64_t)CLOCK_HZ * PAUSES * CORE_PAUSE_CYCLES / (core_ticks() + 1);
    return hz < UINT32_MAX ? (uint32_t)hz : UINT32_MAX;
}

uint32_t board_setup(enum clock_mode clock) {
    (void)clock;
    UART0_BAUDDIV = CLOCK_HZ / BOARD_BAUD;
    UART0_CTRL = CTRL_TX | CTRL_RX;
    (void)UART0_DATA; /* QEMU offers input only after a read */
    return measure_speed();
}

void board_put(uint8_t byte) {
    while (UART0_STATE & STATE_TX_FULL) {
    }
    UART0_DATA = byte;
}

int board_get(void) {
    return UART0_STATE & STATE_RX_FULL ? (int)(UART0_DATA & 0xFF) : -1;
}

const char board_random_note[] = "randomness from the host: this board has no generator";

uint32_t board_random(void) {
    return host_random();
}
