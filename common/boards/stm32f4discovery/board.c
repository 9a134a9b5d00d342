/* STM32F4DISCOVERY: an STM32F407VG with an 8 MHz crystal. USART2 is on PA2 (TX) and PA3 (RX).
 * Register names are those of ST's reference manual RM0090. */
#include "boards/stm32f4discovery/pll.h"

const uintptr_t stm32_rng = 0x50060800;

#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_APB1ENR REGISTER(0x40023840)
#define PWR_CR REGISTER(0x40007000)
#define FLASH_ACR REGISTER(0x40023C00)
#define GPIOA 0x40020000
#define USART2_SR REGISTER(0x40004400)
#define USART2_DR REGISTER(0x40004404)
#define USART2_BRR REGISTER(0x40004408)
#define USART2_CR1 REGISTER(0x4000440C)

enum { CR_HSEON = 1 << 16, CR_HSERDY = 1 << 17, CR_PLLON = 1 << 24, CR_PLLRDY = 1 << 25 };
enum { PLLCFGR_FIELDS = 0x0F437FFF, PLLCFGR_FROM_HSE = 1 << 22 };
enum { CFGR_SW_PLL = 2, CFGR_SWS = 3 << 2, CFGR_SWS_PLL = 2 << 2 };
enum { CFGR_APB1_BY_4 = 5 << 10, CFGR_APB2_BY_2 = 4 << 13 };
enum { AHB1ENR_GPIOA = 1, AHB2ENR_RNG = 1 << 6, APB1ENR_USART2 = 1 << 17 };
enum { APB1ENR_PWR = 1 << 28, PWR_SCALE_1 = 1 << 14 };
enum { ACR_LATENCY = 7, ACR_PREFETCH_AND_CACHES = 7 << 8 };
enum { SR_RXNE = 1 << 5, SR_TXE = 1 << 7, CR1_RE = 1 << 2, CR1_TE = 1 << 3, CR1_UE = 1 << 13 };

static void set_baud(uint32_t apb1_hz) {
    USART2_BRR = STM32_USART_DIVISOR(apb1_hz);
}

static void start_uart(void) {
    enable_clock(&RCC_AHB1ENR, AHB1ENR_GPIOA);
    enable_clock(&RCC_APB1ENR, APB1ENR_USART2);
    stm32_route_uart(GPIOA, 2, 7);
    set_baud(STM32_HSI_HZ);
    USART2_CR1 = CR1_UE | CR1_TE | CR1_RE;
}

static void start_pll(const struct pll *plan) {
    const uint32_t bus_dividers = plan->slow_buses ? CFGR_APB1_BY_4 | CFGR_APB2_BY_2 : 0;

    enable_clock(&RCC_APB1ENR, APB1ENR_PWR);
    PWR_CR |= PWR_SCALE_1; /* the lower voltage allows only 144 MHz */
    RCC_CR |= CR_HSEON;
    AWAIT(RCC_CR & CR_HSERDY, "the 8 MHz crystal did not start");
    RCC_PLLCFGR = (RCC_PLLCFGR & ~(uint32_t)PLLCFGR_FIELDS) | PLLCFGR_FROM_HSE | 8 | plan->n << 6 |
                  (plan->p / 2 - 1) << 16 | plan->q << 24;
    RCC_CR |= CR_PLLON;
    AWAIT(RCC_CR & CR_PLLRDY, "the PLL did not lock");
    FLASH_ACR = ACR_PREFETCH_AND_CACHES | plan->wait_states;
    AWAIT((FLASH_ACR & ACR_LATENCY) == plan->wait_states, "the flash refused its wait states");
    RCC_CFGR = bus_dividers;
    RCC_CFGR = bus_dividers | CFGR_SW_PLL;
    AWAIT((RCC_CFGR & CFGR_SWS) == CFGR_SWS_PLL, "the core did not switch to the PLL");
}

uint32_t board_setup(enum clock_mode clock) {
    const uint32_t hz = board_mhz(clock) * 1000000;
    const struct pll plan = pll_for(board_mhz(clock));

    start_uart(); /* first, so that a dead crystal can be reported */
    start_pll(&plan);
    set_baud(plan.slow_buses ? hz / 4 : hz);

    enable_clock(&RCC_AHB2ENR, AHB2ENR_RNG);
    stm32_rng_start();
    return hz;
}

void board_put(uint8_t byte) {
    while (!(USART2_SR & SR_TXE)) {
    }
    USART2_DR = byte;
}

int board_get(void) {
    /* Reading SR and then DR also clears an overrun. */
    return USART2_SR & SR_RXNE ? (int)(USART2_DR & 0xFF) : -1;
}
