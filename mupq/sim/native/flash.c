#include "flash.h"

#define NO_LINE UINT32_MAX

/* In straight code the fetch unit keeps three words ahead of execution, which is about this long.
 */
enum { LEAD_CYCLES = 3 };

static void empty(struct cache *c, uint16_t *slot_of, uint32_t size) {
    c->slot_of = slot_of;
    c->size = size < MAX_CACHE_LINES ? size : MAX_CACHE_LINES;
    c->used = 0;
    c->slots[0] = (struct slot){.line = NO_LINE};
}

void flash_set(struct flash *f, const struct flash_setting *setting) {
    f->wait_states = setting->wait_states;
    f->line_shift = setting->line_shift;
    f->prefetches = setting->prefetches;
    f->one_cache = setting->one_cache;
    f->code_line = f->data_line = f->ahead = NO_LINE;
    f->free_at = 0;
    empty(&f->code, setting->code_slots, setting->code_lines);
    empty(&f->data, setting->data_slots, setting->data_lines);
}

static bool holds(const struct cache *c, uint32_t line) {
    const uint32_t slot = c->slot_of[line];
    return slot <= c->used && c->slots[slot].line == line;
}

/* Makes the line the most recently used, and says whether it was there. */
static bool use(struct cache *c, uint32_t line) {
    if (c->size == 0) {
        return false;
    }
    struct slot *slots = c->slots;
    const bool hit = holds(c, line);
    uint16_t slot;
    if (hit || c->used == c->size) {
        slot = hit ? c->slot_of[line] : slots[0].newer;
        slots[slots[slot].newer].older = slots[slot].older;
        slots[slots[slot].older].newer = slots[slot].newer;
    } else {
        slot = (uint16_t)++c->used;
    }
    slots[slot] = (struct slot){.line = line, .newer = 0, .older = slots[0].older};
    slots[slots[0].older].newer = slot;
    slots[0].older = c->slot_of[line] = slot;
    return hit;
}

uint32_t flash_fetch(struct flash *f, uint32_t line, uint64_t now) {
    uint32_t wait = f->wait_states;
    uint64_t taken_at = now + wait; /* by the fetch unit, which frees the buffer for the next */
    f->code_line = line;
    if (use(&f->code, line)) {
        wait = 0;
        taken_at = now;
    } else if (line == f->ahead) {
        wait = f->free_at > now ? (uint32_t)(f->free_at - now) : 0;
        taken_at = f->free_at + LEAD_CYCLES > now ? f->free_at : now - LEAD_CYCLES;
    }
    if (f->prefetches && !holds(&f->code, line + 1)) {
        f->ahead = line + 1;
        f->free_at = taken_at + f->wait_states + 1;
    }
    return wait;
}

uint32_t flash_load(struct flash *f, uint32_t first_line, uint32_t last_line, uint64_t now) {
    uint32_t wait = 0;
    for (uint32_t line = first_line; line <= last_line; line++) {
        if (line != f->data_line && !use(f->one_cache ? &f->code : &f->data, line)) {
            wait += f->wait_states;
            /* Data goes first, and holds up the read ahead. */
            f->free_at += f->free_at > now ? f->wait_states + 1 : 0;
        }
        f->data_line = line;
    }
    return wait;
}
