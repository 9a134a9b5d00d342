/* FRDM-K64F: an MK64FN1M0, clocked at 50 MHz by the Ethernet PHY. UART0, on PTB17 (TX) and PTB16
 * (RX), goes to OpenSDA's serial port. Register names are those of NXP's K64P144M120SF5RM. */
#include "boards/board.h"

#include "drivers/driver.h"

#define REGISTER8(address) (*(volatile uint8_t *)(address))
#define REGISTER16(address) (*(volatile uint16_t *)(address))

#define RNG_CR REGISTER(0x40029000)
#define RNG_SR REGISTER(0x40029004)
#define RNG_OR REGISTER(0x4002900C)
#define SIM_SCGC4 REGISTER(0x40048034)
#define SIM_SCGC5 REGISTER(0x40048038)
#define SIM_SCGC6 REGISTER(0x4004803C)
#define SIM_CLKDIV1 REGISTER(0x40048044)
#define PORTB_PCR16 REGISTER(0x4004A040)
#define PORTB_PCR17 REGISTER(0x4004A044)
#define WDOG_STCTRLH REGISTER16(0x40052000)
#define WDOG_UNLOCK REGISTER16(0x4005200E)
#define MCG_C1 REGISTER8(0x40064000)
#define MCG_C2 REGISTER8(0x40064001)
#define MCG_C5 REGISTER8(0x40064004)
#define MCG_C6 REGISTER8(0x40064005)
#define MCG_S REGISTER8(0x40064006)
#define OSC_CR REGISTER8(0x40065000)
#define UART0_BDH REGISTER8(0x4006A000)
#define UART0_BDL REGISTER8(0x4006A001)
#define UART0_C2 REGISTER8(0x4006A003)
#define UART0_S1 REGISTER8(0x4006A004)
#define UART0_D REGISTER8(0x4006A007)
#define UART0_C4 REGISTER8(0x4006A00A)

enum { RNG_GO = 1, RNG_HIGH_ASSURANCE = 2, RNG_NO_INTERRUPT = 4, RNG_READY = 1 << 8, RNG_SECV = 1 };
enum { SCGC4_UART0 = 1 << 10, SCGC5_PORTB = 1 << 10, SCGC6_RNGA = 1 << 9 };
enum { PCR_PULL_UP = 3, PCR_UART = 3 << 8, STCTRLH_DISABLED = 0x1D2, OSC_ERCLKEN = 1 << 7 };
enum { C1_EXTERNAL = 2 << 6, C1_FLL_BY_1536 = 7 << 3, C2_VERY_HIGH_RANGE = 2 << 4 };
enum { C6_PLLS = 1 << 6, S_CLKST = 3 << 2, S_EXTERNAL = 2 << 2, S_PLL = 3 << 2 };
enum { C5_PLLCLKEN = 1 << 6, S_IREFST = 1 << 4, S_PLL_LOCKED = 3 << 5 };
enum { C2_RE = 1 << 2, C2_TE = 1 << 3, S1_OVERRUN = 1 << 3, S1_RDRF = 1 << 5, S1_TDRE = 1 << 7 };

#define RESET_HZ 20971520U
#define EXTERNAL_HZ 50000000U
#define PLL_DIVIDER 20
#define PLL_FACTOR 48
#define PLL_HZ (EXTERNAL_HZ / PLL_DIVIDER * PLL_FACTOR)
#define DIVIDE_CORE_BUS_FLEXBUS_FLASH(a, b, c, d)                                                  \
    (((a) - 1U) << 28 | ((b) - 1U) << 24 | ((c) - 1U) << 20 | ((d) - 1U) << 16)

/* The watchdog runs from reset, and must be unlocked within 256 bus cycles. */
void board_reset(void) {
    WDOG_UNLOCK = 0xC520;
    WDOG_UNLOCK = 0xD928;
    __asm__ volatile("dsb\n nop\n nop"); /* it takes no write in the next bus cycle */
    WDOG_STCTRLH = STCTRLH_DISABLED;
}

/* UART0 counts the core's clock, with a divisor in 32nds. */
static void set_baud(uint32_t hz) {
    const uint32_t divisor = (2 * hz + BOARD_BAUD / 2) / BOARD_BAUD;
    UART0_C2 = 0;
    UART0_BDH = (uint8_t)(divisor >> 13);
    UART0_BDL = (uint8_t)(divisor >> 5);
    UART0_C4 = divisor & 31;
    UART0_C2 = C2_TE | C2_RE;
}

/* From the internal FLL by way of the bare external clock: the manual's FEI, FBE, PBE and PEE. */
static void start_pll(uint32_t mhz) {
    /* The bus takes 60 MHz, the FlexBus 50 and the flash 25. Each must divide the core's clock. */
    const uint32_t core = PLL_HZ / 1000000 / mhz;
    SIM_CLKDIV1 = DIVIDE_CORE_BUS_FLEXBUS_FLASH(core, core * ((mhz + 59) / 60),
                                                core * ((mhz + 49) / 50), core * ((mhz + 24) / 25));
    set_baud(RESET_HZ / core);
    OSC_CR = OSC_ERCLKEN;
    MCG_C2 |= C2_VERY_HIGH_RANGE;
    MCG_C1 = C1_EXTERNAL | C1_FLL_BY_1536;
    AWAIT((MCG_S & (S_IREFST | S_CLKST)) == S_EXTERNAL, "the 50 MHz clock is missing");
    set_baud(EXTERNAL_HZ / core);

    MCG_C5 = C5_PLLCLKEN | (PLL_DIVIDER - 1);
    MCG_C6 = C6_PLLS | (PLL_FACTOR - 24);
    AWAIT((MCG_S & S_PLL_LOCKED) == S_PLL_LOCKED, "the PLL did not lock");
    MCG_C1 = C1_FLL_BY_1536;
    AWAIT((MCG_S & S_CLKST) == S_PLL, "the core did not switch to the PLL");
    set_baud(PLL_HZ / core);
}

uint32_t board_setup(enum clock_mode clock) {
    enable_clock(&SIM_SCGC4, SCGC4_UART0);
    enable_clock(&SIM_SCGC5, SCGC5_PORTB);
    PORTB_PCR16 = PCR_UART | PCR_PULL_UP;
    PORTB_PCR17 = PCR_UART;
    set_baud(RESET_HZ); /* first, so that a failure of the PLL can be reported */
    start_pll(board_mhz(clock));

    enable_clock(&SIM_SCGC6, SCGC6_RNGA);
    RNG_CR = RNG_GO | RNG_HIGH_ASSURANCE | RNG_NO_INTERRUPT;
    return board_mhz(clock) * 1000000;
}

void board_put(uint8_t byte) {
    while (!(UART0_S1 & S1_TDRE)) {
    }
    UART0_D = byte;
}

int board_get(void) {
    /* An overrun stops the receiver until S1 and then D are read. */
    return UART0_S1 & (S1_RDRF | S1_OVERRUN) ? UART0_D : -1;
}

/* A word of the RNGA adds only one or two bits of entropy, so NXP says to keep its lowest bit and
 * discard the rest. Mixing whole words could cancel that entropy, as their bits are related. */
uint32_t board_random(void) {
    static uint32_t last;
    uint32_t word = 0;
    for (int i = 0; i < 32; i++) {
        AWAIT((RNG_SR & (RNG_READY | RNG_SECV)) == RNG_READY, "the random generator has failed");
        word = word << 1 | (unless_stuck(RNG_OR, &last) & 1);
    }
    return word;
}
