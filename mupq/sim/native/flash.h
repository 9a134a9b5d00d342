/* The time that a core waits for its flash. docs/timing.md lists these rules and their sources.
 * Flash is read a line at a time. One line is read ahead of the code, and code and data each have a
 * cache that drops its least recently used line. */
#ifndef LITHE_SIM_FLASH_H
#define LITHE_SIM_FLASH_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_CACHE_LINES = 2048 };

/* The slots form a ring through slot 0, from the most recently used to the least. */
struct cache {
    uint16_t *slot_of; /* for each line of flash. It holds only if that slot names the line too */
    uint32_t size, used;
    struct slot {
        uint32_t line;
        uint16_t newer, older;
    } slots[MAX_CACHE_LINES + 1];
};

struct flash {
    uint32_t wait_states, line_shift;
    bool prefetches, one_cache;
    uint32_t code_line, data_line; /* those that were last read, which cost nothing more */
    uint32_t ahead;                /* the line that is being read ahead */
    uint64_t free_at;              /* when that read ends */
    struct cache code, data;
};

/* How a chip's flash is set up. Python mirrors it. */
struct flash_setting {
    uint16_t *code_slots, *data_slots;
    uint32_t wait_states, line_shift, prefetches, one_cache, code_lines, data_lines;
};

/* Also empties the caches. */
void flash_set(struct flash *f, const struct flash_setting *setting);

/* Each gives the cycles that the core waits. Lines count from the start of flash. */
uint32_t flash_fetch(struct flash *f, uint32_t line, uint64_t now);
uint32_t flash_load(struct flash *f, uint32_t first_line, uint32_t last_line, uint64_t now);

#endif
