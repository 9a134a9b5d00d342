#include "schedule/shared/lean/response.h"

#include "core/bounds.h"
#include "core/hints.h"
#include "lithe_room.h"

void lithe_schedule_sign_begin(lithe_job *job, size_t offered) {
    lithe_take_room(job, offered);
}

/* Hardened signing offers no room, so nothing is kept from one attempt to the next. */
int lithe_schedule_confirm_begin(lithe_job *job) {
    (void)job;
    return 1;
}

const uint8_t *lithe_lean_find_or_make(lithe_job *job, size_t index) {
    const lithe_scheme *scheme = job->scheme;
    const size_t secrets = (size_t)scheme->l + scheme->k;
    if (job->derive != NULL) {
        return job->derive(job, index);
    }
    return job->key +
           (index < secrets ? lithe_s1_at(scheme, index) : lithe_t0_at(scheme, index - secrets));
}

void lithe_lean_mask(lithe_job *job, size_t attempt, size_t column) {
    const lithe_scheme *scheme = job->scheme;
    lithe_lean_work *work = job->work;
    lithe_stream *stream = &work->scratch.side.stream;
    lithe_mask_start(scheme, stream, work->seeds.secret, attempt * scheme->l + column, &job->trail);
    lithe_mask_read(scheme, stream, work->scratch.row.poly, LITHE_N, &job->trail);
    lithe_ntt(work->scratch.row.poly, &job->trail);
}

int lithe_lean_low(lithe_job *job, const lithe_challenge *c, lithe_w w, const uint8_t *s2) {
    const lithe_scheme *scheme = job->scheme;
    lithe_row *product = &((lithe_lean_work *)job->work)->scratch.row;
    lithe_small_start(scheme, product, c, s2, &job->trail);
    for (size_t n = 0; n < LITHE_CHUNKS; n++) {
        lithe_w_load(product->small.chunk, &w[n], 1, &job->trail);
        lithe_small_add(scheme, product, n * LITHE_CHUNK, -scheme->steps, &job->trail);
        if (lithe_rejects_r0(scheme, product->small.chunk, LITHE_CHUNK, &job->trail)) {
            return 0;
        }
        lithe_w_store(&w[n], product->small.chunk, 1, &job->trail);
    }
    return 1;
}

int lithe_lean_z(lithe_job *job, const lithe_challenge *c, uint8_t *out, size_t attempt,
                 size_t column) {
    const lithe_scheme *scheme = job->scheme;
    lithe_lean_work *work = job->work;
    lithe_stream *stream = &work->scratch.side.stream;
    lithe_row *product = &work->scratch.row;
    const uint8_t *y = lithe_kept_mask(job, column);
    lithe_small_start(scheme, product, c, lithe_lean_s1(job, column), &job->trail);
    if (y == NULL) {
        lithe_mask_start(scheme, stream, work->seeds.secret, attempt * scheme->l + column,
                         &job->trail);
    }
    for (size_t first = 0; first < LITHE_N; first += LITHE_CHUNK) {
        if (y == NULL) {
            lithe_mask_read(scheme, stream, product->small.chunk, LITHE_CHUNK, &job->trail);
        } else {
            lithe_unpack(product->small.chunk, y + lithe_packed_bytes(scheme->mask_format, first),
                         LITHE_CHUNK, scheme->mask_format, &job->trail);
        }
        lithe_small_add(scheme, product, first, 1, &job->trail);
        if (lithe_rejects_z(scheme, product->small.chunk, LITHE_CHUNK, &job->trail)) {
            return 0;
        }
        if (out != NULL) {
            lithe_pack(out, product->small.chunk, LITHE_CHUNK, scheme->mask_format, &job->trail);
            out += lithe_packed_bytes(scheme->mask_format, LITHE_CHUNK);
        }
    }
    return 1;
}

LITHE_STATIC_ASSERT(all_else_is_spent, sizeof(lithe_lean_work) == LITHE_SPENT_AT_);

int lithe_schedule_sign_z(lithe_job *job, uint8_t *out, const uint8_t *c_tilde, size_t attempt,
                          size_t column) {
    lithe_side *side = &lithe_scratch_of(job)->side;
    if (column == 0) {
        /* The tiny schedule has kept c in what is now spent. */
        lithe_sample_challenge(job->scheme, &side->stream.shake, &side->response.c, c_tilde,
                               &job->trail);
    }
    return lithe_lean_z(job, &side->response.c, out, attempt, column);
}

int lithe_lean_hint(lithe_job *job, uint8_t *hints, const lithe_w w, size_t row) {
    const lithe_scheme *scheme = job->scheme;
    lithe_scratch *scratch = lithe_scratch_of(job);
    int32_t *spare = scratch->side.response.quarter;
    if (lithe_rejects_ct0(scheme, scratch->row.poly, &job->trail)) {
        return 0;
    }
    for (size_t n = 0; n < LITHE_CHUNKS; n++) {
        lithe_w_load(spare, &w[n], 1, &job->trail);
        if (!lithe_make_hints(scheme, hints, row * LITHE_N + n * LITHE_CHUNK,
                              scratch->row.poly + n * LITHE_CHUNK, spare, LITHE_CHUNK,
                              &job->trail)) {
            return 0;
        }
    }
    return 1;
}
