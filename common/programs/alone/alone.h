/* An image with one operation, as a product would have it: keys in flash, and in RAM only what
 * must be. The host fills in the image's constants `placed_*` before it flashes it. */
#ifndef ALONE_H
#define ALONE_H

#include "api.h"
#include "cpu/cpu.h"
#include "hal.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "runtime/random.h"
#include "sendfn.h"

#define PLACED __attribute__((used, aligned(4), section(".rodata.placed"))) const

/* Painting masks interrupts, which the timer needs, so a run measures one or the other. */
enum { MEASURE_STACK = 1, MEASURE_CYCLES = 2 };
PLACED uint32_t placed_measure = 0;

#ifndef UNCOUNTED_CYCLES
#define UNCOUNTED_CYCLES 0
#endif

/* Each image defines these two. Only the first is measured. */
static inline __attribute__((always_inline)) int operate(const struct session_input *input);
static void report(int status);

static inline __attribute__((always_inline)) int measure_stack(const struct session_input *input) {
    hal_spraystack();
    int status = operate(input);
    size_t used = hal_checkstack();
    size_t room = hal_get_stack_size();
    if (used == room) {
        output_fail("the stack is full, and may have overflowed");
    }
    send_unsigned("stack usage:", used);
    send_unsigned("harness stack usage:",
                  (uintptr_t)link_stack_top - (uintptr_t)link_stack_bottom - room);
    return status;
}

static inline __attribute__((always_inline)) int measure_cycles(const struct session_input *input) {
    core_restart_time();
    uint64_t started = hal_get_time() - UNCOUNTED_CYCLES;
    int status = operate(input);
    send_unsignedll("cycles:", hal_get_time() - UNCOUNTED_CYCLES - started);
    return status;
}

/* A piece of a key or a signature. Its first eight digits are its offset. */
static inline void send_bytes(const char *name, size_t offset, const uint8_t *bytes,
                              size_t length) {
    output_text(name);
    output_text(" ");
    output_word(offset);
    output_hex(bytes, length);
    output_text("\n");
}

int main(void) {
    const uint32_t measure = *(const volatile uint32_t *)&placed_measure;
    uint32_t rounds = session_start(CLOCK_BENCHMARK, 1);
    if (measure != MEASURE_STACK && measure != MEASURE_CYCLES) {
        output_fail("nothing was placed in this image; run it through `lithe firmware`");
    }
    for (; rounds > 0; rounds--) {
        const struct session_input *input = session_next_input();
        report(measure == MEASURE_STACK ? measure_stack(input) : measure_cycles(input));
        output_next();
    }
    output_finish();
}

#endif
