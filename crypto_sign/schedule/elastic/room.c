/* Most of a streamed attempt goes into sampling A. Spare room saves that in two ways: several
 * attempts share one pass over A, and entries of A are kept. Room beyond all of A keeps y. */
#include "core/keys.h"
#include "lithe_room.h"
#include "schedule/shared/lean/scratch.h"

/* An attempt that shares the pass of an earlier one, and then waits for its turn. */
typedef struct {
    lithe_poly y_hat; /* of one column */
    lithe_w w[];      /* k */
} guest;

/* This starts the room. The guests, the kept entries and the kept polynomials of y follow it, in
 * that order. All four numbers are public. */
typedef struct {
    uint8_t guests, entries, masks;
    uint8_t waiting; /* guests that have not had their turn */
} plan;

LITHE_STATIC_ASSERT(plan_keeps_alignment, sizeof(plan) == sizeof(uint32_t));
LITHE_STATIC_ASSERT(storage_holds_residues, LITHE_W_BITS >= 24);

/* A guest saves a pass if its turn comes, and wastes its y if not. It pays less with each entry
 * that is kept. The limits for each level lie just past where the modelled times cross, so that
 * more room is never slower. */
static const struct {
    uint8_t most_guests;
    uint8_t alone_from; /* with room for this many entries, there are no guests */
} limits[] = {{1, 11}, {2, 23}, {2, 45}};

LITHE_INLINE size_t guest_bytes(const lithe_scheme *scheme) {
    return sizeof(guest) + scheme->k * sizeof(lithe_w);
}

/* Takes up to `most` things of `size` bytes out of `*room`, and returns their number. */
LITHE_NOINLINE static uint8_t take(size_t *room, size_t size, size_t most) {
    size_t count = 0;
    for (; count < most && *room >= size; count++) {
        *room -= size;
    }
    return (uint8_t)count;
}

LITHE_INLINE int least_work(const lithe_job *job) {
    return job->derive != NULL ? LITHE_SIZE_SIGN_SEED_WORK : LITHE_SIZE_SIGN_WORK;
}

/* NULL without room. Signing in steps keeps its own few bytes here, and offers none. */
LITHE_INLINE plan *plan_of(const lithe_job *job) {
    return job->work_bytes > job->scheme->sizes[least_work(job)] + LITHE_STEPS_EXTRA_
               ? lithe_struct_after(job, least_work(job))
               : NULL;
}

void lithe_take_room(lithe_job *job, size_t offered) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    const size_t start = job->work_bytes + sizeof(plan);
    if (offered < start) {
        return;
    }
    const size_t level = scheme->k / 2U - 2;
    /* A prepared key holds A already. */
    const size_t entries = job->prepared != NULL ? 0 : (size_t)scheme->k * scheme->l;
    size_t room = offered - start;
    plan chosen = {0, 0, 0, 0};
    if (entries != 0 && room < limits[level].alone_from * sizeof(lithe_w)) {
        chosen.guests = take(&room, guest_bytes(scheme), limits[level].most_guests);
    }
    chosen.entries = take(&room, sizeof(lithe_w), entries);
    if (chosen.entries == entries) {
        chosen.masks = take(&room, lithe_z_bytes(scheme), scheme->l);
    }
    if (offered - room != start) {
        job->work_bytes = offered - room;
        *plan_of(job) = chosen;
    }
}

LITHE_INLINE guest *guest_of(const lithe_scheme *scheme, plan *room, size_t number) {
    return (guest *)((uint32_t *)(room + 1) + number * guest_bytes(scheme) / 4);
}

LITHE_INLINE lithe_w *entries_of(const lithe_scheme *scheme, plan *room) {
    return (lithe_w *)guest_of(scheme, room, room->guests);
}

LITHE_INLINE uint8_t *mask_of(const lithe_scheme *scheme, plan *room, size_t column) {
    return (uint8_t *)(entries_of(scheme, room) + room->entries) + column * lithe_z_bytes(scheme);
}

const uint8_t *lithe_kept_mask(lithe_job *job, size_t column) {
    lithe_reach(&job->trail);
    plan *room = plan_of(job);
    return room != NULL && column < room->masks ? mask_of(job->scheme, room, column) : NULL;
}

/* Transforms one column of y for the attempt, into the scratch polynomial, and for each guest. The
 * last guest has the next turn. */
LITHE_NOINLINE static void transform_masks(lithe_job *job, plan *room, size_t attempt,
                                           size_t column) {
    const lithe_scheme *scheme = job->scheme;
    lithe_lean_work *work = job->work;
    lithe_stream *stream = &work->scratch.side.stream;
    for (size_t ahead = 0; ahead <= room->guests; ahead++) {
        int32_t *y_hat = ahead == 0 ? work->scratch.row.poly
                                    : guest_of(scheme, room, room->guests - ahead)->y_hat;
        uint32_t *packed = column < room->masks ? LITHE_ALIGNED(mask_of(scheme, room, column))
                                                : lithe_mask_place(scheme, y_hat, LITHE_N);
        lithe_mask_start(scheme, stream, work->seeds.secret, (attempt + ahead) * scheme->l + column,
                         &job->trail);
        scheme->stream_read(&stream->shake, packed, lithe_z_bytes(scheme) / 8, &job->trail);
        lithe_transform_packed(y_hat, (const uint8_t *)packed, scheme->mask_format, &job->trail);
    }
}

/* Samples the entry that has been started, and adds its products to `w` and to the same row of each
 * guest. It keeps the entry, unless `kept` is NULL. */
LITHE_NOINLINE static void add_sampled(lithe_job *job, plan *room, lithe_w_chunk *w,
                                       lithe_w_chunk *kept, size_t row) {
    lithe_reach(&job->trail);
    lithe_scratch *scratch = lithe_scratch_of(job);
    for (size_t n = 0; n < LITHE_CHUNKS; n++) {
        const void *a = lithe_entry_chunk(job, &scratch->side.sampler);
        if (kept != NULL) {
            lithe_w_store(&kept[n], a, 1, &job->trail);
        }
        lithe_w_mac(&w[n], a, scratch->row.poly + n * LITHE_CHUNK, &job->trail);
        for (size_t number = 0; number < room->guests; number++) {
            guest *other = guest_of(job->scheme, room, number);
            lithe_w_mac(&other->w[row][n], a, other->y_hat + n * LITHE_CHUNK, &job->trail);
        }
    }
}

/* The same for an entry that was kept. */
LITHE_NOINLINE static void add_kept(lithe_job *job, plan *room, lithe_w_chunk *w,
                                    const lithe_w_chunk *kept, size_t row) {
    lithe_reach(&job->trail);
    lithe_scratch *scratch = lithe_scratch_of(job);
    int32_t *a = scratch->side.response.quarter;
    for (size_t n = 0; n < LITHE_CHUNKS; n++) {
        lithe_w_load(a, &kept[n], 1, &job->trail);
        lithe_w_mac(&w[n], a, scratch->row.poly + n * LITHE_CHUNK, &job->trail);
        for (size_t number = 0; number < room->guests; number++) {
            guest *other = guest_of(job->scheme, room, number);
            lithe_w_mac(&other->w[row][n], a, other->y_hat + n * LITHE_CHUNK, &job->trail);
        }
    }
}

int lithe_multiply_in_room(lithe_job *job, lithe_w *w, size_t attempt) {
    lithe_reach(&job->trail);
    const lithe_scheme *scheme = job->scheme;
    plan *room = plan_of(job);
    if (room == NULL) {
        return 0;
    }
    if (room->waiting != 0) {
        memcpy(w, guest_of(scheme, room, --room->waiting)->w, scheme->k * sizeof(lithe_w));
        return 1;
    }
    room->waiting = room->guests;
    lithe_zero(w, scheme->k * sizeof(lithe_w));
    lithe_zero(guest_of(scheme, room, 0), room->guests * guest_bytes(scheme));
    for (size_t j = 0, entry = 0; j < scheme->l; j++) {
        transform_masks(job, room, attempt, j);
        for (size_t i = 0; i < scheme->k; i++, entry++) {
            lithe_w_chunk *kept = entry < room->entries ? entries_of(scheme, room)[entry] : NULL;
            if (kept != NULL && attempt != 0) {
                add_kept(job, room, w[i], kept, i);
            } else {
                lithe_entry_start(job, &lithe_scratch_of(job)->side.sampler, i, j);
                add_sampled(job, room, w[i], kept, i);
            }
        }
    }
    return 1;
}
