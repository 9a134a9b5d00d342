/* Cycles on a Cortex-M33, but for those that it waits for flash. Arm publishes no timings for this
 * core, so docs/timing.md lists these rules with the measurements that they come from. */
#include "pipeline.h"

/* The pipeline's state: how the last instruction was issued. */
enum { ALONE, PAIRED, PAIRED_WITH_ITS_FLAGS };

/* Added to a taken branch. One that was issued in a pair has cost nothing so far. */
static INLINE uint32_t refill_cycles(struct pipeline *p, const struct insn *branch,
                                     const struct insn *target, uint32_t pc) {
    (void)target;
    (void)pc;
    return branch->kind >= LOAD ? 3 : 1U + (p->state == PAIRED_WITH_ITS_FLAGS);
}

/* The bus matrix takes a cycle to reach a slow bank, once for each run of loads or of stores. */
static INLINE uint32_t bank_cycles(const struct pipeline *p, const struct insn *in, uint32_t bank) {
    const enum kind before = p->before->kind;
    const bool goes_on =
        bank == p->bank && before >= LOAD && (before >= STORE) == (in->kind >= STORE);
    return bank >= SLOW_BANK && !goes_on;
}

static INLINE uint32_t issue_cycles(struct pipeline *p, const struct insn *in, uint32_t pc,
                                    const struct operands *operands) {
    const struct insn *before = p->before;
    const bool may_pair = before->size == 2 && in->size == 2 && p->state == ALONE;
    uint32_t cycles = in->count + !!(in->traits & LATE_FLAGS);
    (void)pc;

    p->state = ALONE;
    if (in->kind >= LOAD) {
        cycles += split_cycles(in, operands->address) + bank_cycles(p, in, operands->bank);
        p->bank = operands->bank;
    } else if (in->kind == DIVIDE) {
        cycles = divide_cycles(operands->dividend, operands->divisor);
    } else if (in->kind == BRANCH || in->kind == IT || in->kind == NOP) {
        cycles = !may_pair;
        p->state = !may_pair ? ALONE : before->traits & SETS_FLAGS ? PAIRED_WITH_ITS_FLAGS : PAIRED;
    }
    p->before = in;
    return cycles + ((before->traits & LATE) && (before->results & in->needs));
}

/* An instruction of an IT block whose condition failed. */
static INLINE uint32_t skip_cycles(struct pipeline *p, const struct insn *in, uint32_t pc) {
    (void)in;
    (void)pc;
    p->state = ALONE;
    return 1;
}
