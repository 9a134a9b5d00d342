/* State shared by the instruction hook, the timing models and Python.
 * native/__init__.py mirrors the enumerations, `struct insn`, `struct node`, `struct frame` and
 * `struct engine`, and checks their sizes when it loads the library. */
#ifndef LITHE_SIM_ENGINE_H
#define LITHE_SIM_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

#include "flash.h"

#define INLINE inline __attribute__((always_inline))

enum kind {
    UNDECODED,
    ALU,
    NOP,
    IT,
    BRANCH,
    DIVIDE,
    SYSTEM, /* may unmask an interrupt */
    SLEEP,
    TRAP, /* Python takes over at this address */
    LOAD, /* this and the later kinds access memory */
    LOAD_MANY,
    STORE,
    STORE_MANY
};

enum flag {
    JUMPS = 1,       /* may write pc */
    CONDITIONAL = 2, /* has its own condition: b<cond>, cbz, cbnz */
    INDIRECT = 4,    /* the target comes from a register or memory */
    CALLS = 8,
    MOVES_SP = 16,
    ALIGNED = 32, /* faults unless aligned */
    FLOAT = 64,
    SIGNED = 128
};

/* What only some cores' timing depends on. */
enum trait {
    LATE = 1,       /* its result comes from the second stage of execution */
    SETS_FLAGS = 2, /* outside an IT block */
    LATE_FLAGS = 4  /* it holds the next instruction up for its flags */
};

/* Memory has a bank number for each 2^BANK_SHIFT bytes. Peripherals have 0. */
enum { BANK_SHIFT = 14, FLASH_BANK = 1, SLOW_BANK = 128 };

enum stop { RUNNING, DEADLINE, TRAPPED, ASLEEP, UNALIGNED, NO_FPU, DIVIDE_BY_ZERO };

enum { SP = 13, PC = 15, PSR = 16, EPSR = 17, NO_REGISTER = 255 };
enum { MAX_DEPTH = 256, MAX_NODES = 65536 };

/* What Python decodes, once for each address that runs. */
struct insn {
    uint8_t kind, size, flags;
    uint8_t count;       /* words moved, length of an IT block, or an FP operation's cycles */
    uint8_t base, index; /* address registers; for a division, dividend and divisor */
    uint8_t shift, width, traits;
    int16_t offset;
    /* Sets of registers. It needs an address or an operand at once, but not data to store or an
     * accumulator. `results` is `writes` without a base that is written back. */
    uint16_t needs, writes, results;
    uint16_t function;
};

/* A function, as reached through one chain of callers. */
struct node {
    uint64_t cycles, calls;
    uint32_t function, parent, child, sibling;
};

struct frame {
    uint32_t node, entry_sp, return_address;
};

struct profile {
    uint64_t charged; /* the clock when a node was last charged */
    uint64_t trace;   /* a digest of each instruction's address, and of each access's */
    uint32_t node_count, depth, deepest_depth, overflowed;
    struct frame stack[MAX_DEPTH], deepest[MAX_DEPTH];
    struct node nodes[MAX_NODES];
};

struct engine {
    /* Unicorn is reached through pointers, so building needs neither its headers nor its path. */
    void *uc;
    int (*reg_read)(void *uc, int id, void *value);
    int (*reg_write)(void *uc, int id, const void *value);
    int (*emu_stop)(void *uc);
    void (*decode)(uint32_t address);
    int32_t register_ids[EPSR + 1];

    uint32_t flash, flash_size;
    struct insn *insns; /* one for each halfword of flash */
    const uint8_t *banks;
    struct flash *waits; /* NULL if flash has no wait states */
    struct profile *profile;
    uint64_t (*spent)[2]; /* with a profile: cycles and executions for each halfword */

    uint64_t cycles, deadline;
    uint32_t stop, pc, fault_address;
    uint32_t sp, lowest_sp;
    uint32_t quiet; /* taken branches since anything outside the registers changed */
    bool strict, fpu_enabled, fpu_used, trap_unaligned, trap_divide, interrupt_waits, spinning;

    /* The calls that have not returned, for a backtrace. Those past MAX_DEPTH are left out. */
    uint32_t open_calls;
    struct call {
        uint32_t return_address, sp;
    } calls[MAX_DEPTH];

    /* The rest is C's own. */
    const struct insn *last;
    uint32_t next; /* the address after `last` */
    uint32_t it_left;
    uint32_t straight;           /* `next` if a short cut may be taken there, or else odd */
    uint32_t slow_flags;         /* those that rule one out */
    const struct insn *upcoming; /* the one at `straight` */
    uint32_t known, bases[PC];   /* registers that short cuts have read, and not written since */
    struct pipeline {
        const struct insn *before; /* the instruction ahead, or an empty one after a refill */
        uint32_t bank;             /* where the last access went */
        bool run_paid;             /* the run of accesses has waited for its slow bank */
        uint32_t state;            /* the timing model's own */
    } pipeline;
    struct insn ahead; /* a copy of `pipeline.before`, which that points to after a stop */
    struct {
        uint64_t cycles;
        uint32_t pc, registers[PSR + 1];
    } lap;
};

/* What an instruction's time depends on besides its encoding. */
struct operands {
    uint32_t address, bank;     /* of a memory access */
    uint32_t dividend, divisor; /* magnitudes */
};

void profile_enter(struct engine *e, const struct insn *target, uint32_t pc, bool call);
void profile_charge(struct engine *e);
void profile_deepest(struct engine *e);

#endif
