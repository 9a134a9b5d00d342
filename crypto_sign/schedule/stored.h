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
    uint32_t any, all; /* the OR and the AND of the key's words so far */
} lithe_stored_job;

LITHE_INLINE lithe_shake *lithe_key_hash(const lithe_job *job) {
    return lithe_struct_after(job, LITHE_SIZE_VERIFY_WORK);
}

LITHE_INLINE void *lithe_stored_work(const lithe_job *job) {
    return lithe_key_hash(job) + 1;
}

/* Reads the next part of the public key, of a multiple of 4 bytes, and hashes it. By its last row,
 * the schedule must have read all of the key in this way. */
int lithe_read_key(lithe_stored_job *stored, size_t offset, uint8_t *bytes, size_t length);

/* In place of lithe_schedule_verify_begin. */
int lithe_schedule_stored_begin(lithe_stored_job *stored);

/* In place of lithe_schedule_verify_row, and with the hints used. It must refuse unless every row
 * sees the same z and the same hints, and those pass their tests. */
int lithe_schedule_stored_row(lithe_stored_job *stored, int32_t **w, size_t row);

#endif
