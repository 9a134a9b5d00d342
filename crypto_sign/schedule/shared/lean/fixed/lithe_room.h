/* The schedules of a fixed size leave spare room alone. schedule/elastic/lithe_room.h says what
 * these functions are for. */
#ifndef LITHE_ROOM_H
#define LITHE_ROOM_H

#include "arch/storage.h"
#include "schedule/schedule.h"

LITHE_INLINE void lithe_take_room(lithe_job *job, size_t offered) {
    (void)job;
    (void)offered;
}

LITHE_INLINE int lithe_multiply_in_room(lithe_job *job, lithe_w *w, size_t attempt) {
    (void)job;
    (void)w;
    (void)attempt;
    return 0;
}

LITHE_INLINE const uint8_t *lithe_kept_mask(lithe_job *job, size_t column) {
    (void)job;
    (void)column;
    return NULL;
}

#endif
