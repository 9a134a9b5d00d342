/* The PLL of the STM32F407, for a clock of 24 to 168 MHz. */
#ifndef PLL_H
#define PLL_H

#include <stdbool.h>

#include "drivers/stm32.h"

/* It takes 1 MHz, and gives n / p MHz to the core and n / q, at most 48, to the generator. n is
 * from 192 to 380. APB1 takes at most 42 MHz, and APB2 twice that. */
struct pll {
    uint32_t n, p, q, wait_states;
    bool slow_buses; /* APB1 at a quarter of the core's clock, and APB2 at half */
};

static inline struct pll pll_for(uint32_t mhz) {
    const uint32_t p = mhz < 48 ? 8 : mhz < 96 ? 4 : 2, n = mhz * p;
    return (struct pll){n, p, (n + 47) / 48, STM32_WAIT_STATES(mhz, 30), mhz > 42};
}

#endif
