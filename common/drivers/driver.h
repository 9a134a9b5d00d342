/* What drivers of every vendor share. */
#ifndef DRIVER_H
#define DRIVER_H

#include "cpu/cpu.h"
#include "hal.h"
#include "runtime/output.h"

/* Waits for the hardware. If it never gets there, ends the run with an error. */
#define AWAIT(condition, error)                                                                    \
    for (uint32_t tries = 0; !(condition); tries++) {                                              \
        if (tries == 1000000) {                                                                    \
            output_fail(error);                                                                    \
        }                                                                                          \
    }

/* The clock of a mode. The build defines both, as values of board_clocks. */
static inline uint32_t board_mhz(enum clock_mode clock) {
    return clock == CLOCK_FAST ? BOARD_FAST_MHZ : BOARD_MHZ;
}

static inline void enable_clock(volatile uint32_t *reg, uint32_t bits) {
    *reg |= bits;
    (void)*reg; /* the peripheral answers only a few cycles later */
}

/* Passes on a random generator's word, unless it repeats the last one. */
static inline uint32_t unless_stuck(uint32_t word, uint32_t *last) {
    if (word == *last) {
        output_fail("the random generator is stuck");
    }
    *last = word;
    return word;
}

#endif
