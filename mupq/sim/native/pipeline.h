/* Rules that the Cortex-M4 and the Cortex-M33 share. */
#ifndef LITHE_SIM_PIPELINE_H
#define LITHE_SIM_PIPELINE_H

#include "engine.h"

/* An unaligned access is split into halfwords and bytes. */
static INLINE uint32_t split_cycles(const struct insn *in, uint32_t address) {
    const uint32_t misalignment = address & (in->width - 1U);
    if (misalignment == 0) {
        return 0;
    }
    return in->width == 4 && (misalignment & 1) ? 2 : 1;
}

/* The divider stops early. The manuals give 2 to 12 cycles; this spreads them over the length of
 * the quotient. */
static INLINE uint32_t divide_cycles(uint32_t dividend, uint32_t divisor) {
    if (divisor == 0 || dividend < divisor) {
        return 2;
    }
    return 4 + (uint32_t)(__builtin_clz(divisor) - __builtin_clz(dividend) + 1) / 4;
}

#endif
