/* Where memory is ample, key generation has only one way to compute a row. Between rows, the start
 * of its workspace holds no more than a stream and scratch. */
#include "schedule/schedule.h"

int32_t *lithe_schedule_narrow_row(lithe_job *job, const uint8_t *s1, size_t row) {
    return lithe_schedule_keygen_row(job, s1, row);
}
