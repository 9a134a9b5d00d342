#include "schedule/stored.h"

#include "core/bounds.h"

LITHE_STATIC_ASSERT(quarter_fits_the_spare,
                    sizeof(lithe_verify_head) + sizeof(int32_t[LITHE_QUARTER]) <=
                        LITHE_VERIFY_API_BYTES);

int lithe_read_key(lithe_stored_job *stored, size_t offset, uint8_t *bytes, size_t length) {
    lithe_job *job = &stored->job;
    const int error = lithe_source_read(job, stored->pk, offset, bytes, length);
    if (error != LITHE_OK) {
        return error;
    }
    lithe_shake_absorb(lithe_key_hash(job), bytes, length, &job->trail);
    for (size_t i = 0; i < length; i += 4) {
        const uint32_t word = lithe_load32(bytes + i);
        stored->sound_words += (word != 0) + ((uint32_t)(word != UINT32_MAX) << 16);
    }
    return LITHE_OK;
}

int lithe_stored_z_fits(lithe_job *job, const uint8_t *z) {
    const lithe_scheme *scheme = job->scheme;
    int32_t *spare = (int32_t *)((lithe_verify_head *)job->work + 1);
    for (size_t first = 0; first < LITHE_N; first += LITHE_QUARTER) {
        lithe_unpack(spare, z + lithe_packed_bytes(scheme->mask_format, first), LITHE_QUARTER,
                     scheme->mask_format, &job->trail);
        if (lithe_rejects_z(scheme, spare, LITHE_QUARTER, &job->trail)) {
            return 0;
        }
    }
    return 1;
}
