/* The STM32F4DISCOVERY on libopencm3, with the clocks and pins of common/boards/stm32f4discovery.
 * Start-up code, timer and stack painting stay ours, so the figures do not change. So does the
 * generator's driver, because libopencm3's passes on a word that a seed error has spoilt. */
#include "boards/board.h"

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "drivers/stm32.h"

const uintptr_t stm32_rng = RNG_BASE;

/* libopencm3 has no plan without wait states. */
static const struct rcc_clock_scale benchmark_plan = {
    .pllm = 8,
    .plln = 192,
    .pllp = 8,
    .pllq = 4,
    .pll_source = RCC_CFGR_PLLSRC_HSE_CLK,
    .flash_config = FLASH_ACR_DCEN | FLASH_ACR_ICEN | FLASH_ACR_LATENCY_0WS,
    .voltage_scale = PWR_SCALE1,
    .ahb_frequency = 24000000,
    .apb1_frequency = 24000000,
    .apb2_frequency = 24000000,
};

uint32_t board_setup(enum clock_mode clock) {
    rcc_clock_setup_pll(clock == CLOCK_BENCHMARK ? &benchmark_plan
                                                 : &rcc_hse_8mhz_3v3[RCC_CLOCK_3V3_168MHZ]);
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
