/* Records are appended to one bank until it is full, then to the other. */
#include "ds2/store.h"

#include "ds2/port.h"

#define SLOTS (FLASH_BANK_BYTES / LITHE_DS2_RECORD_BYTES)

static const uint8_t *slot_at(size_t bank, size_t slot) {
    return flash_bank(bank) + LITHE_DS2_RECORD_BYTES * slot;
}

static bool is_blank(const uint8_t *bytes, size_t length) {
    uint8_t all = 0xFF;
    for (size_t i = 0; i < length; i++) {
        all &= bytes[i];
    }
    return all == 0xFF;
}

static size_t slots_used(size_t bank) {
    size_t used = SLOTS;
    while (used > 0 && is_blank(slot_at(bank, used - 1), 1)) {
        used--;
    }
    return used;
}

int store_open(store *self, const uint8_t **record) {
    uint64_t most = 0;
    int failure = LITHE_DS2_OK;
    *self = (store){0};
    *record = NULL;
    for (uint8_t bank = 0; bank < 2; bank++) {
        const size_t used = slots_used(bank);
        for (size_t slot = used; slot > 0; slot--) {
            uint64_t passes;
            const uint8_t *candidate = slot_at(bank, slot - 1);
            const int error = lithe_ds2_record_passes(&passes, candidate, LITHE_DS2_RECORD_BYTES);
            if (error == LITHE_DS2_ERR_VERSION) {
                return error;
            }
            if (error != LITHE_DS2_OK) {
                failure = error; /* a torn write, whose commitment never left */
                continue;
            }
            if (*record == NULL || passes > most) {
                *self = (store){bank, bank, (uint16_t)used};
                *record = candidate;
                most = passes;
            }
            break;
        }
    }
    return *record != NULL ? LITHE_DS2_OK : failure;
}

int store_save(void *context, const uint8_t record[LITHE_DS2_RECORD_BYTES]) {
    store *self = context;
    while (self->slot < SLOTS &&
           !is_blank(slot_at(self->bank, self->slot), LITHE_DS2_RECORD_BYTES)) {
        self->slot++;
    }
    if (self->slot == SLOTS) {
        const uint8_t other = self->safe == 0;
        if (!flash_erase(other)) {
            return -1;
        }
        self->bank = other;
        self->slot = 0;
    }
    const size_t slot = self->slot++;
    const uint8_t *written = slot_at(self->bank, slot);
    int failed =
        !flash_program(self->bank, LITHE_DS2_RECORD_BYTES * slot, record, LITHE_DS2_RECORD_BYTES);
    for (size_t i = 0; i < LITHE_DS2_RECORD_BYTES; i++) {
        failed |= written[i] ^ record[i];
    }
    if (!failed) {
        self->safe = self->bank;
    }
    return failed;
}
