/* NUCLEO-L476RG: an STM32L476RG. USART2, on PA2 (TX) and PA3 (RX), goes to the ST-LINK's serial
 * port. Register names are those of ST's manual RM0351. */
#include "drivers/stm32l4_clock.h"

const uintptr_t stm32_rcc = 0x40021000, stm32_flash = 0x40022000;
const uintptr_t stm32_usart = 0x40004400, stm32_rng = 0x50060800;

#define GPIOA 0x48000000

enum { CR_MSIRDY = 1 << 1, CR_MSIRGSEL = 1 << 3, CR_MSIRANGE = 15 << 4, MSIRANGE_48 = 11 << 4 };
enum { AHB2ENR_GPIOA = 1, AHB2ENR_RNG = 1 << 18, APB1ENR1_USART2 = 1 << 17 };
enum { CCIPR_USART2_SHIFT = 2, CCIPR_CLK48_FROM_MSI = 3 << 26 };

uint32_t board_setup(enum clock_mode clock) {
    const uint32_t mhz = board_mhz(clock);

    stm32_start_hsi16();
    RCC_CCIPR |= CCIPR_HSI16 << CCIPR_USART2_SHIFT;
    enable_clock(&RCC_AHB2ENR, AHB2ENR_GPIOA | AHB2ENR_RNG);
    enable_clock(&RCC_APB1ENR1, APB1ENR1_USART2);
    stm32_route_uart(GPIOA, 2, 7);
    stm32_usart_start(STM32_USART_DIVISOR(STM32_HSI_HZ));

    stm32_switch_clock(mhz, STM32L4_PLL(mhz), STM32_WAIT_STATES(mhz, 16));

    /* This part has no HSI48. MSI, which the core has just left, gives the generator 48 MHz. */
    RCC_CR = (RCC_CR & ~(uint32_t)CR_MSIRANGE) | MSIRANGE_48 | CR_MSIRGSEL;
    AWAIT(RCC_CR & CR_MSIRDY, "the 48 MHz oscillator did not start");
    RCC_CCIPR |= CCIPR_CLK48_FROM_MSI;
    stm32_rng_start();
    return mhz * 1000000;
}
