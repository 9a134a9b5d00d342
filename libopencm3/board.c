/* The STM32F4DISCOVERY on libopencm3, with the clocks and pins of common/boards/stm32f4discovery.
 * Start-up code, timer and stack painting stay ours, so the figures do not change. So does the
 * generator's driver, because libopencm3's passes on a word that a seed error has spoilt. */
#include "boards/stm32f4discovery/pll.h"

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

const uintptr_t stm32_rng = RNG_BASE;

/* libopencm3's own plans are few, and all have wait states. */
static void start_pll(uint32_t mhz) {
    const struct pll pll = pll_for(mhz);
    const uint32_t hz = mhz * 1000000;
    const struct rcc_clock_scale plan = {
        .pllm = 8,
        .plln = (uint16_t)pll.n,
        .pllp = (uint8_t)pll.p,
        .pllq = (uint8_t)pll.q,
        .pll_source = RCC_CFGR_PLLSRC_HSE_CLK,
        .flash_config = FLASH_ACR_DCEN | FLASH_ACR_ICEN | pll.wait_states,
        .ppre1 = pll.slow_buses ? RCC_CFGR_PPRE_DIV4 : RCC_CFGR_PPRE_NODIV,
        .ppre2 = pll.slow_buses ? RCC_CFGR_PPRE_DIV2 : RCC_CFGR_PPRE_NODIV,
        .voltage_scale = PWR_SCALE1,
        .ahb_frequency = hz,
        .apb1_frequency = pll.slow_buses ? hz / 4 : hz,
        .apb2_frequency = pll.slow_buses ? hz / 2 : hz,
    };
    rcc_clock_setup_pll(&plan);
}

uint32_t board_setup(enum clock_mode clock) {
    start_pll(board_mhz(clock));
    flash_prefetch_enable();

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    rcc_periph_clock_enable(RCC_RNG);
    gpio_set_af(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_PULLUP, GPIO2 | GPIO3);
    usart_set_baudrate(USART2, BOARD_BAUD);
    usart_set_mode(USART2, USART_MODE_TX_RX);
    usart_enable(USART2);

    stm32_rng_start();
    return rcc_ahb_frequency;
}

void board_put(uint8_t byte) {
    usart_send_blocking(USART2, byte);
}

int board_get(void) {
    return usart_get_flag(USART2, USART_FLAG_RXNE) ? usart_recv(USART2) & 0xFF : -1;
}
