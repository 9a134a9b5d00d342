/* Verifying from storage where memory is ample: the key and the signature are copied, once. */
#include "schedule/stored.h"

#include "core/hints.h"

LITHE_INLINE uint8_t *copy_of_signature(const lithe_job *job) {
    return (uint8_t *)lithe_stored_work(job) + job->scheme->sizes[LITHE_SIZE_PUBLIC_KEY];
}

int lithe_schedule_stored_begin(lithe_stored_job *stored) {
    lithe_job *job = &stored->job;
    const lithe_scheme *scheme = job->scheme;
    const size_t z_at = lithe_z_at(scheme, 0); /* the API reads c-tilde */
    uint8_t *pk = lithe_stored_work(job);
    uint8_t *sig = copy_of_signature(job);
    job->key = pk;
    int error = lithe_read_key(stored, 0, pk, scheme->sizes[LITHE_SIZE_PUBLIC_KEY]);
    if (error == LITHE_OK) {
        error = lithe_source_read(job, stored->sig, z_at, sig + z_at,
                                  scheme->sizes[LITHE_SIZE_SIGNATURE] - z_at);
    }
    if (error == LITHE_OK && !(lithe_hints_valid(scheme, sig + lithe_hints_at(scheme)) &&
                               lithe_schedule_verify_begin(job, sig))) {
        error = LITHE_ERR_SIGNATURE;
    }
    return error;
}

LITHE_INLINE int is_well_formed(lithe_job *job, const uint8_t *sig) {
    const lithe_scheme *scheme = job->scheme;
    size_t j = 0;
    while (j < scheme->l && lithe_stored_z_fits(job, sig + lithe_z_at(scheme, j))) {
        j++;
    }
    return j == scheme->l && lithe_hints_valid(scheme, sig + lithe_hints_at(scheme));
}

int lithe_schedule_stored_row(lithe_stored_job *stored, int32_t **w, size_t row) {
    lithe_job *job = &stored->job;
    const uint8_t *sig = copy_of_signature(job);
    if (row + 1 == job->scheme->k && !is_well_formed(job, sig)) {
        return LITHE_ERR_SIGNATURE;
    }
    *w = lithe_schedule_verify_row(job, sig, row);
    lithe_use_hints(job->scheme, sig + lithe_hints_at(job->scheme), row, *w, &job->trail);
    return LITHE_OK;
}
