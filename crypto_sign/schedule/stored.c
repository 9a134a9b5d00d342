#include "schedule/stored.h"

int lithe_read_key(lithe_stored_job *stored, size_t offset, uint8_t *bytes, size_t length) {
    lithe_job *job = &stored->job;
    const int error = lithe_source_read(job, stored->pk, offset, bytes, length);
    if (error != LITHE_OK) {
        return error;
    }
    lithe_shake_absorb(lithe_key_hash(job), bytes, length, &job->trail);
    /* The first word or two show that a real key is not blank. */
    for (size_t i = 0; i < length && (stored->any == 0 || stored->all == UINT32_MAX); i += 4) {
        stored->any |= lithe_load32(bytes + i);
        stored->all &= lithe_load32(bytes + i);
    }
    return LITHE_OK;
}
