/* The banks of flash.h in an STM32's own flash. Names are those of ST's RM0090, RM0434 and RM0444.
 */
#include <string.h>

#include "cpu/cpu.h"
#include "drivers/flash.h"

typedef struct {
    uintptr_t acr, keyr, sr, cr;
    uint32_t width;       /* CR's bits for the size of a write */
    uint32_t busy;        /* SR's bits */
    uint32_t words;       /* written at a time */
    uint32_t unit_bytes;  /* erased at a time */
    uint32_t first_unit;  /* the number of the first bank's first */
    uintptr_t first_bank; /* its address */
    bool has_data_cache;
} flash_layout;

/* Sectors 10 and 11, in words: that needs a supply of 2.7 V or more. */
#define LAYOUT_STM32F4                                                                             \
    {0x40023C00, 0x40023C04, 0x40023C0C, 0x40023C10, 2 << 8, 1 << 16,                              \
     1,          0x20000,    10,         0x080C0000, true}

/* Pages 112 to 127, well below the radio's firmware. The radio's core is never started. */
#define LAYOUT_STM32WB                                                                             \
    {0x58004000, 0x58004008, 0x58004010, 0x58004014, 0, 5 << 16, 2, 0x1000, 112, 0x08070000, true}

/* The last 16 KiB of a part with 64. */
#define LAYOUT_STM32G0                                                                             \
    {0x40022000, 0x40022008, 0x40022010, 0x40022014, 0, 5 << 16, 2, 0x800, 24, 0x0800C000, false}

static const flash_layout layout = FLASH_LAYOUT; /* the build names one of those */

enum { CR_PROGRAM = 1, CR_ERASE = 2, CR_UNIT_SHIFT = 3, CR_START = 1 << 16 };
enum { SR_ERRORS = 0x83FA, ACR_DCEN = 1 << 10, ACR_DCRST = 1 << 12 };
#define CR_LOCK 0x80000000U

static uint32_t units_per_bank(void) {
    return (FLASH_BANK_BYTES + layout.unit_bytes - 1) / layout.unit_bytes;
}

const uint8_t *flash_bank(size_t bank) {
    return (const uint8_t *)(layout.first_bank + bank * units_per_bank() * layout.unit_bytes);
}

static bool succeeds(void) {
    __asm__ volatile("dsb" : : : "memory");
    while (REGISTER(layout.sr) & layout.busy) {
    }
    return (REGISTER(layout.sr) & SR_ERRORS) == 0;
}

static void unlock(void) {
    if (REGISTER(layout.cr) & CR_LOCK) {
        REGISTER(layout.keyr) = 0x45670123;
        REGISTER(layout.keyr) = 0xCDEF89AB;
    }
    REGISTER(layout.sr) = REGISTER(layout.sr) & SR_ERRORS; /* a 1 clears an old error */
}

static void lock(void) {
    REGISTER(layout.cr) = CR_LOCK;
    if (!layout.has_data_cache) {
        return;
    }
    /* The data cache may hold what was there before. It can be reset only while it is off. */
    const uint32_t settings = REGISTER(layout.acr);
    const uint32_t off = settings & ~(uint32_t)ACR_DCEN;
    REGISTER(layout.acr) = off;
    REGISTER(layout.acr) = off | ACR_DCRST;
    REGISTER(layout.acr) = off;
    REGISTER(layout.acr) = settings;
}

bool flash_erase(size_t bank) {
    bool ok = true;
    unlock();
    for (uint32_t i = 0; ok && i < units_per_bank(); i++) {
        const uint32_t unit = layout.first_unit + bank * units_per_bank() + i;
        const uint32_t order = layout.width | CR_ERASE | unit << CR_UNIT_SHIFT;
        REGISTER(layout.cr) = order;
        REGISTER(layout.cr) = order | CR_START;
        ok = succeeds();
    }
    lock();
    return ok;
}

bool flash_program(size_t bank, size_t offset, const uint8_t *bytes, size_t length) {
    bool ok = true;
    unlock();
    REGISTER(layout.cr) = layout.width | CR_PROGRAM;
    for (size_t i = 0; ok && i < length / 4; i++) {
        uint32_t word;
        memcpy(&word, bytes + 4 * i, 4);
        REGISTER((uintptr_t)flash_bank(bank) + offset + 4 * i) = word;
        __asm__ volatile("isb" : : : "memory"); /* the halves of a double word go in order */
        ok = (i + 1) % layout.words != 0 || succeeds();
    }
    lock();
    return ok;
}
