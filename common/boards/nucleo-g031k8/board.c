/* NUCLEO-G031K8: an STM32G031K8 on its 16 MHz internal oscillator. USART2, on PA2 (TX) and PA3
 * (RX), goes to the ST-LINK's serial port. Register names are those of ST's manual RM0444. */
#include "drivers/stm32.h"
#include "runtime/host.h"

const uintptr_t stm32_usart = 0x40004400;

#define RCC_CR REGISTER(0x40021000)
#define RCC_CFGR REGISTER(0x40021008)
#define RCC_PLLCFGR REGISTER(0x4002100C)
#define RCC_IOPENR REGISTER(0x40021034)
#define RCC_APBENR1 REGISTER(0x4002103C)
#define FLASH_ACR REGISTER(0x40022000)
#define GPIOA 0x50000000

enum { CR_PLLON = 1 << 24, CR_PLLRDY = 1 << 25 };
enum { CFGR_SW_PLL = 2, CFGR_SWS = 7 << 3, CFGR_SWS_PLL = 2 << 3 };
enum { IOPENR_GPIOA = 1, APBENR1_USART2 = 1 << 17, ACR_LATENCY = 7, ACR_PREFETCH = 1 << 8 };

/* A table, since this core has no division. */
#define PLAN(mhz)                                                                                  \
    {STM32G0_WB_PLL(mhz), STM32_WAIT_STATES(mhz, 24), (mhz) * 1000000,                             \
     STM32_USART_DIVISOR((mhz) * 1000000)}
static const struct clock_plan {
    uint32_t pll, wait_states, hz, divisor;
} plans[] = {[CLOCK_FAST] = PLAN(BOARD_FAST_MHZ), [CLOCK_BENCHMARK] = PLAN(BOARD_MHZ)};

uint32_t board_setup(enum clock_mode clock) {
    const struct clock_plan *plan = &plans[clock];

    /* The UART comes first, so that a failure of the PLL can be reported. */
    enable_clock(&RCC_IOPENR, IOPENR_GPIOA);
    enable_clock(&RCC_APBENR1, APBENR1_USART2);
    stm32_route_uart(GPIOA, 2, 1);
    stm32_usart_start(STM32_USART_DIVISOR(STM32_HSI_HZ));

    RCC_PLLCFGR = plan->pll;
    RCC_CR |= CR_PLLON;
    AWAIT(RCC_CR & CR_PLLRDY, "the PLL did not lock");
    /* Another bit of this register keeps the debugger's access open. */
    FLASH_ACR = (FLASH_ACR & ~(uint32_t)ACR_LATENCY) | ACR_PREFETCH | plan->wait_states;
    AWAIT((FLASH_ACR & ACR_LATENCY) == plan->wait_states, "the flash refused its wait states");
    RCC_CFGR = CFGR_SW_PLL;
    AWAIT((RCC_CFGR & CFGR_SWS) == CFGR_SWS_PLL, "the core did not switch to the PLL");
    stm32_usart_start(plan->divisor);
    return plan->hz;
}

const char board_random_note[] = "randomness from the host: this part has no generator";

uint32_t board_random(void) {
    return host_random();
}
