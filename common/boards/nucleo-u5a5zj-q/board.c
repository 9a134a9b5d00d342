/* NUCLEO-U5A5ZJ-Q: an STM32U5A5ZJ on its 16 MHz internal oscillator. USART1, on PA9 (TX) and PA10
 * (RX), goes to the ST-LINK's serial port. Register names are those of ST's manual RM0456. */
#include "drivers/stm32.h"

const uintptr_t stm32_usart = 0x40013800, stm32_rng = 0x420C0800;

#define FLASH_ACR REGISTER(0x40022000)
#define ICACHE_CR REGISTER(0x40030400)
#define GPIOA 0x42020000
#define PWR_VOSR REGISTER(0x4602080C)
#define RCC_CR REGISTER(0x46020C00)
#define RCC_CFGR1 REGISTER(0x46020C1C)
#define RCC_PLL1CFGR REGISTER(0x46020C28)
#define RCC_PLL1DIVR REGISTER(0x46020C34)
#define RCC_AHB2ENR1 REGISTER(0x46020C8C)
#define RCC_AHB3ENR REGISTER(0x46020C94)
#define RCC_APB2ENR REGISTER(0x46020CA4)
#define RCC_CCIPR1 REGISTER(0x46020CE0)

enum { CR_HSION = 1 << 8, CR_HSIRDY = 1 << 10, CR_HSI48ON = 1 << 12, CR_HSI48RDY = 1 << 13 };
enum { CR_PLL1ON = 1 << 24, CR_PLL1RDY = 1 << 25, CFGR1_SW_PLL = 3, CFGR1_SWS = 3 << 2 };
enum { PLL1CFGR_FROM_HSI = 2, PLL1CFGR_FROM_8_MHZ = 3 << 2, PLL1CFGR_REN = 1 << 18 };
enum { DIVR_P_AND_Q_BY_2 = 1 << 9 | 1 << 16 };
enum { AHB2ENR1_GPIOA = 1, AHB2ENR1_RNG = 1 << 18, AHB3ENR_PWR = 1 << 2 };
enum { APB2ENR_USART1 = 1 << 14, CCIPR1_USART1_FROM_HSI = 2 };
enum { VOSR_READY = 3 << 14, VOSR_RANGE_1 = 3 << 16, VOSR_BOOSTEN = 1 << 18 };
enum { ACR_LATENCY = 0xF, ACR_PREFETCH = 1 << 8, ICACHE_ENABLE = 1 };

static void start_uart(void) {
    RCC_CR |= CR_HSION;
    while (!(RCC_CR & CR_HSIRDY)) { /* without it, there is no UART to report to */
    }
    RCC_CCIPR1 |= CCIPR1_USART1_FROM_HSI;
    enable_clock(&RCC_AHB2ENR1, AHB2ENR1_GPIOA);
    enable_clock(&RCC_APB2ENR, APB2ENR_USART1);
    stm32_route_uart(GPIOA, 9, 7);
    stm32_usart_start(STM32_USART_DIVISOR(STM32_HSI_HZ));
}

static void start_pll(uint32_t mhz) {
    /* The PLL's 16 * n MHz must lie between 128 and 544, and r must be even. */
    const uint32_t r = mhz <= 64 ? 8 : 2, n = mhz * r / 16;
    const uint32_t wait_states = STM32_WAIT_STATES(mhz, 32);

    /* The regulator's booster runs on the PLL's input, so that is chosen first. */
    RCC_PLL1CFGR = PLL1CFGR_FROM_HSI | PLL1CFGR_FROM_8_MHZ | PLL1CFGR_REN;
    enable_clock(&RCC_AHB3ENR, AHB3ENR_PWR);
    PWR_VOSR |= VOSR_RANGE_1 | VOSR_BOOSTEN;
    AWAIT((PWR_VOSR & VOSR_READY) == VOSR_READY, "the core's voltage did not rise");

    RCC_PLL1DIVR = (n - 1) | DIVR_P_AND_Q_BY_2 | (r - 1) << 24;
    RCC_CR |= CR_PLL1ON;
    AWAIT(RCC_CR & CR_PLL1RDY, "the PLL did not lock");
    FLASH_ACR = ACR_PREFETCH | wait_states;
    AWAIT((FLASH_ACR & ACR_LATENCY) == wait_states, "the flash refused its wait states");
    RCC_CFGR1 |= CFGR1_SW_PLL;
    AWAIT((RCC_CFGR1 & CFGR1_SWS) == CFGR1_SW_PLL << 2, "the core did not switch to the PLL");
}

uint32_t board_setup(enum clock_mode clock) {
    start_uart(); /* first, so that a failure of the PLL can be reported */
    start_pll(board_mhz(clock));
    ICACHE_CR |= ICACHE_ENABLE;

    RCC_CR |= CR_HSI48ON;
    AWAIT(RCC_CR & CR_HSI48RDY, "the 48 MHz oscillator did not start");
    enable_clock(&RCC_AHB2ENR1, AHB2ENR1_RNG);
    stm32_rng_start();
    return board_mhz(clock) * 1000000;
}
