/* The one place where the library calls a sink or a source. Each function returns LITHE_OK or an
 * error. `lithe depth` knows both by name. */
#ifndef LITHE_SCHEDULE_CALLBACKS_H
#define LITHE_SCHEDULE_CALLBACKS_H

#include "schedule/schedule.h"

/* A NULL sink takes anything. */
int lithe_sink_write(lithe_job *job, const lithe_sink *sink, size_t offset, const uint8_t *bytes,
                     size_t length);

/* `bytes` must not lie in the lithe_seeds that start the workspace. */
int lithe_source_read(lithe_job *job, const lithe_source *source, size_t offset, uint8_t *bytes,
                      size_t length);

#endif
