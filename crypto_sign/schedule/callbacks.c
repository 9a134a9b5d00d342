/* A callback that lends the workspace to another call has it wiped. So the start of the workspace,
 * which every call overwrites, is checked across each callback. Signing checks more: see
 * api/sign_to.c. */
#include "schedule/callbacks.h"

#include "core/checksum.h"

LITHE_INLINE uint64_t start_sum(lithe_job *job) {
    return lithe_checksum(LITHE_CHECKSUM_START, job->work, sizeof(lithe_seeds), &job->trail);
}

/* `before` is volatile, because a callback may save a register deeper than the wipe goes. */
LITHE_INLINE int outcome(lithe_job *job, int status, const volatile uint64_t *before) {
    if (status != 0) {
        return LITHE_ERR_IO;
    }
    const uint64_t after = start_sum(job);
    return lithe_checksums_differ(*before, after) ? LITHE_ERR_STATE : LITHE_OK;
}

LITHE_NOINLINE int lithe_sink_write(lithe_job *job, const lithe_sink *sink, size_t offset,
                                    const uint8_t *bytes, size_t length) {
    if (sink == NULL) {
        return LITHE_OK;
    }
    lithe_reach_foreign(&job->trail);
    const volatile uint64_t before = start_sum(job);
    return outcome(job, sink->write(sink->user, offset, bytes, length), &before);
}

LITHE_NOINLINE int lithe_source_read(lithe_job *job, const lithe_source *source, size_t offset,
                                     uint8_t *bytes, size_t length) {
    const volatile uint64_t before = start_sum(job);
    return outcome(job, source->read(source->user, offset, bytes, length), &before);
}
