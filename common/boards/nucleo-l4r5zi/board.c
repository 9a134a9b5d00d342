/* NUCLEO-L4R5ZI: an STM32L4R5ZI. LPUART1, on PG7 (TX) and PG8 (RX), goes to the ST-LINK's serial
 * port. Register names are those of ST's manual RM0432. */
#include "drivers/stm32l4_clock.h"

const uintptr_t stm32_rcc = 0x40021000, stm32_flash = 0x40022000;
const uintptr_t stm32_usart = 0x40008000, stm32_rng = 0x50060800;

#define GPIOG 0x48001800
#define PWR_CR2 REGISTER(0x40007004)
#define PWR_CR5 REGISTER(0x40007080)

enum { AHB2ENR_GPIOG = 1 << 6, AHB2ENR_RNG = 1 << 18, APB1ENR1_PWR = 1 << 28 };
enum { APB1ENR2_LPUART1 = 1, CCIPR_LPUART1_SHIFT = 10, CR2_IOSV = 1 << 9, CR5_R1MODE = 1 << 8 };

uint32_t board_setup(enum clock_mode clock) {
    const uint32_t mhz = board_mhz(clock);

    stm32_start_hsi16();
    RCC_CCIPR |= CCIPR_HSI16 << CCIPR_LPUART1_SHIFT;
    enable_clock(&RCC_APB1ENR1, APB1ENR1_PWR);
    PWR_CR2 |= CR2_IOSV; /* port G has a supply of its own */
    enable_clock(&RCC_AHB2ENR, AHB2ENR_GPIOG | AHB2ENR_RNG);
    enable_clock(&RCC_APB1ENR2, APB1ENR2_LPUART1);
    stm32_route_uart(GPIOG, 7, 8);
    stm32_usart_start(STM32_LPUART_DIVISOR(STM32_HSI_HZ));

    if (mhz > 80) {
        PWR_CR5 &= ~(uint32_t)CR5_R1MODE; /* the regulator's boost mode */
    }
    stm32_switch_clock(mhz, STM32L4_PLL(mhz), STM32_WAIT_STATES(mhz, 20));

    stm32_start_hsi48();
    stm32_rng_start();
    return mhz * 1000000;
}
