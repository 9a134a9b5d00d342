/* What the test vectors of every family share. Their text is pqm4's to the byte, so it has no
 * checksum lines; the host compares its digest instead. */
#ifndef VECTORS_H
#define VECTORS_H

#include "cpu/cpu.h"
#include "hal.h"
#include "runtime/host.h"
#include "runtime/output.h"

static void send_line(const uint8_t *bytes, size_t length) {
    output_hex(bytes, length);
    output_text("\n");
}

static void open_vectors(void) {
    hal_setup(CLOCK_FAST);
    host_wait();
    output_start();
}

__attribute__((noreturn)) static void close_vectors(void) {
    hal_send_str("#");
    core_halt();
}

#endif
