/* One row of A times a vector, for operations that use each entry of A once. */
#ifndef LITHE_SCHEDULE_CACHED_ROW_H
#define LITHE_SCHEDULE_CACHED_ROW_H

#include "core/sample.h"
#include "schedule/schedule.h"

typedef struct {
    lithe_stream stream;
    lithe_entry entry; /* free between rows */
    lithe_poly sum;
} lithe_row_work;

/* work->sum = row `row` of A * v, as transforms. */
void lithe_multiply_row(lithe_job *job, lithe_row_work *work, size_t row, lithe_poly *v);

#endif
