/* The hardware layer, with pqm4's names. */
#ifndef HAL_H
#define HAL_H

#include <stddef.h>
#include <stdint.h>

/* A build with CLOCK= runs at that clock in both modes. */
enum clock_mode {
    CLOCK_FAST,     /* as fast as the part goes */
    CLOCK_BENCHMARK /* on most boards, slow enough that flash needs no wait states */
};

/* Starts the clocks, the UART, the random generator and the timer. Call it once, first. */
void hal_setup(enum clock_mode clock);

/* Sends one line; the line feed is added. */
void hal_send_str(const char *text);

/* Core cycles. With interrupts masked, call it at least once in every 2^24 cycles. */
uint64_t hal_get_time(void);

/* Paints the free stack and masks interrupts, whose frames would count as stack use. */
void hal_spraystack(void);

/* Bytes used below the caller of hal_spraystack since that call. Restores the interrupt mask. */
size_t hal_checkstack(void);

/* Bytes of stack that are free below the caller. */
size_t hal_get_stack_size(void);

#endif
