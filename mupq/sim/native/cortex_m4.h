/* Cycles on a Cortex-M4, but for those that it waits for flash. docs/timing.md lists these rules
 * and their sources. They see encodings, addresses and operands, never which program is running. */
#include "pipeline.h"

/* Loads share the flash with the fetch unit, and now and then starve it. The rate is fitted. The
 * pipeline's state counts them since the last taken branch. */
enum { FLASH_LOADS_PER_STALL = 16 };

/* Added to a taken branch. A 32-bit target off a word boundary takes two fetches. */
static INLINE uint32_t refill_cycles(struct pipeline *p, const struct insn *branch,
                                     const struct insn *target, uint32_t pc) {
    const uint32_t straddles = (uint32_t)target->size >> 2 & pc >> 1;
    p->state = 0;
    return (branch->kind >= LOAD ? 3U : branch->flags & INDIRECT ? 2U : 1U) + straddles;
}

/* The bus matrix takes a cycle to reach a slow bank, once for each run of accesses. The write
 * buffer hides that from a lone store, and a store of several words has a cycle to spare. */
static INLINE uint32_t bank_cycles(struct pipeline *p, const struct insn *in, uint32_t bank) {
    if (bank < SLOW_BANK) {
        return 0;
    }
    const bool paid = bank == p->bank && p->before->kind >= LOAD && p->run_paid;
    const bool hidden = in->kind == STORE && (bank != p->bank || p->before->kind < LOAD);
    p->run_paid = !hidden;
    return !paid && !hidden && in->kind != STORE_MANY;
}

static INLINE uint32_t memory_cycles(struct pipeline *p, const struct insn *in,
                                     const struct operands *operands) {
    const struct insn *before = p->before;
    const bool depends = before->writes & in->needs;
    const bool overlaps = before->kind == LOAD && !depends && operands->bank == p->bank;
    uint32_t cycles = split_cycles(in, operands->address) + bank_cycles(p, in, operands->bank);

    p->bank = operands->bank;
    if (operands->bank == FLASH_BANK) {
        cycles += ++p->state % FLASH_LOADS_PER_STALL == 0;
    }
    if (in->kind == LOAD) {
        cycles += 2U - overlaps;
    } else if (in->kind == STORE) {
        cycles += (in->index == NO_REGISTER ? 1U : 2U) - overlaps;
    } else {
        cycles += 1U + in->count;
    }
    /* A one-cycle store leaves its data phase on the bus. */
    cycles +=
        before->kind == STORE && before->index == NO_REGISTER && (in->kind < STORE || depends);
    /* Address generation has no forwarding path from the ALU. */
    return cycles + (before->kind == ALU && depends);
}

static INLINE uint32_t issue_cycles(struct pipeline *p, const struct insn *in, uint32_t pc,
                                    const struct operands *operands) {
    const struct insn *before = p->before;
    uint32_t cycles = in->count;
    (void)pc;

    if (in->kind >= LOAD) {
        cycles = memory_cycles(p, in, operands);
    } else if (in->kind == IT) {
        cycles = !(before->kind == ALU && before->size == 2);
    } else if (in->kind == NOP) {
        cycles = before->kind != LOAD;
    } else if (in->kind == DIVIDE) {
        cycles = divide_cycles(operands->dividend, operands->divisor);
    }
    p->before = in;
    return cycles;
}

/* An instruction of an IT block whose condition failed. */
static INLINE uint32_t skip_cycles(struct pipeline *p, const struct insn *in, uint32_t pc) {
    (void)p;
    (void)in;
    (void)pc;
    return 1;
}
