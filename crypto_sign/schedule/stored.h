/* What a schedule provides to verify from storage that may change. Functions return LITHE_OK or an
 * error.
 *
 * The workspace is that of verification, then the hash of the public key, and then
 * LITHE_STORED_BYTES_ for the schedule. */
#ifndef LITHE_SCHEDULE_STORED_H
#define LITHE_SCHEDULE_STORED_H

#include "schedule/callbacks.h"

typedef struct {
    lithe_job job;
    const lithe_source *sig, *pk;
    /* Counts the key's words so far that are not all 0x00, and 2^16 for each that is not all 0xFF.
     * As two numbers, one glitch could put one in the place of the other. */
    uint32_t sound_words;
} lithe_stored_job;

LITHE_INLINE size_t lithe_not_zeros(const lithe_stored_job *stored) {
    return (size_t)(stored->sound_words & 0xFFFF);
}

LITHE_INLINE size_t lithe_not_ones(const lithe_stored_job *stored) {
    return (size_t)(stored->sound_words >> 16);
}

LITHE_INLINE lithe_shake *lithe_key_hash(const lithe_job *job) {
    return lithe_struct_after(job, LITHE_SIZE_VERIFY_WORK);
}

LITHE_INLINE void *lithe_stored_work(const lithe_job *job) {
    return lithe_key_hash(job) + 1;
}

/* Reads the next part of the public key, of a multiple of 4 bytes, and hashes it. By its last row,
 * the schedule must have read all of the key in this way. */
int lithe_read_key(lithe_stored_job *stored, size_t offset, uint8_t *bytes, size_t length);

/* Whether a packed polynomial of z is small enough. It overwrites LITHE_VERIFY_API_BYTES but for
 * the head. */
int lithe_stored_z_fits(lithe_job *job, const uint8_t *z);

/* In place of lithe_schedule_verify_begin. */
int lithe_schedule_stored_begin(lithe_stored_job *stored);

/* In place of lithe_schedule_verify_row, and with the hints used. It must refuse unless every row
 * sees the same z and the same hints, and those pass their tests. The last row repeats those
 * tests, so that hardened verification can rely on them. */
int lithe_schedule_stored_row(lithe_stored_job *stored, int32_t **w, size_t row);

#endif
