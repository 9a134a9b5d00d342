/* The elastic schedule is the streamed one, with a use for the room after its workspace. */
#ifndef LITHE_ROOM_H
#define LITHE_ROOM_H

#include "arch/storage.h"
#include "schedule/schedule.h"

/* Plans the use of a workspace of `offered` bytes, and raises job->work_bytes to cover the plan. */
void lithe_take_room(lithe_job *job, size_t offered);

/* Sets the k rows of `w` to the transform of A * y. Returns 0, and does nothing, without room. */
int lithe_multiply_in_room(lithe_job *job, lithe_w *w, size_t attempt);

/* One packed polynomial of the latest attempt's y, or NULL if it was not kept. */
const uint8_t *lithe_kept_mask(lithe_job *job, size_t column);

#endif
