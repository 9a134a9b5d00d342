/* What each board's folder provides. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#include "hal.h"

#define BOARD_BAUD 38400U

/* Optional. Runs straight after reset, before static data is set up. */
void board_reset(void);

/* Starts the clocks, the UART (8N1) and the random generator. Returns the core's clock in Hz. */
uint32_t board_setup(enum clock_mode clock);

void board_put(uint8_t byte);

/* The byte that has arrived, or -1. Never waits. */
int board_get(void);

/* A true random word. If there is none, ends the run with an error. */
uint32_t board_random(void);

/* Defined only by a board whose board_random is host_random, so that each run says so. */
extern const char board_random_note[] __attribute__((weak));

#endif
