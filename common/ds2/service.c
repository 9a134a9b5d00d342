/* The coordinator sends a frame only when the last has been answered, so polling loses no byte.
 * Frames in both directions share one sequence, and any error ends the session and the pass. */
#include "ds2/service.h"

#include "ds2/frame.h"
#include "ds2/policy.h"
#include "ds2/port.h"
#include "ds2/store.h"

typedef struct {
    lithe_ds2_signer *signer; /* NULL if the store cannot be used */
    int start_error;
    uint32_t sequence; /* of the next frame */
    bool in_session;
    uint8_t kind; /* of a request whose last frame has not come, or 0 */
    frame frame;
} service;

static int draw(void *context, uint8_t *out, size_t length) {
    (void)context;
    return !port_random(out, length);
}

static void send(service *self, uint8_t type, size_t length) {
    frame_send(&self->frame, type, self->sequence++, length);
}

static void forget(service *self) {
    lithe_ds2_signer_abort(self->signer);
    self->in_session = false;
    self->kind = 0;
}

static int greet(service *self) {
    forget(self);
    self->sequence = frame_sequence(&self->frame) + 1;
    if (self->frame.length != 1 || self->frame.payload[0] != FRAME_VERSION) {
        return LINK_VERSION;
    }
    self->in_session = true;
    send(self, FRAME_ACK, 0);
    return LINK_OK;
}

static int finish_request(service *self) {
    if (self->kind == LITHE_DS2_MESSAGE && !ds2_policy_approves()) {
        return LINK_NOT_APPROVED;
    }
    self->kind = 0;
    const int error = lithe_ds2_signer_end(self->signer);
    for (bool more = error == LITHE_DS2_OK; more;) {
        const size_t length =
            lithe_ds2_signer_get(self->signer, self->frame.payload, FRAME_MAX_PAYLOAD);
        more = length == FRAME_MAX_PAYLOAD;
        if (!more && lithe_ds2_signer_check(self->signer) != LITHE_DS2_OK) {
            return LITHE_DS2_ERR_STATE;
        }
        send(self, more ? FRAME_REPLY | FRAME_MORE : FRAME_REPLY, length);
    }
    return error;
}

static int take_piece(service *self) {
    const frame *in = &self->frame;
    const uint8_t kind = in->type & (FRAME_MORE - 1);
    int error = LITHE_DS2_OK;
    if (self->kind == 0) {
        self->kind = kind;
        error = lithe_ds2_signer_begin(self->signer, kind);
        if (kind == LITHE_DS2_MESSAGE) {
            ds2_policy_start();
        }
    } else if (kind != self->kind) {
        error = LITHE_DS2_ERR_ORDER;
    }
    if (error == LITHE_DS2_OK) {
        error = lithe_ds2_signer_put(self->signer, in->payload, in->length);
    }
    if (error == LITHE_DS2_OK && kind == LITHE_DS2_MESSAGE) {
        ds2_policy_read(in->payload, in->length);
    }
    return error;
}

static int answer(service *self) {
    if (self->frame.type == FRAME_HELLO) {
        return greet(self);
    }
    if (!self->in_session) {
        return LINK_NO_SESSION;
    }
    if (frame_sequence(&self->frame) != self->sequence++) {
        return LINK_SEQUENCE;
    }
    const int error = self->signer == NULL ? self->start_error : take_piece(self);
    if (error != LITHE_DS2_OK) {
        return error;
    }
    if (!(self->frame.type & FRAME_MORE)) {
        return finish_request(self);
    }
    send(self, FRAME_ACK, 0);
    return LINK_OK;
}

static int start(service *self, store *flash, void *memory, size_t memory_len) {
    const lithe_ds2_hooks hooks = {draw, store_save, flash};
    const uint8_t *record;
    self->signer = NULL;
    const int error = store_open(flash, &record);
    if (error != LITHE_DS2_OK) {
        return error;
    }
    return lithe_ds2_signer_start(&self->signer, &hooks, record,
                                  record == NULL ? 0 : LITHE_DS2_RECORD_BYTES, memory, memory_len);
}

void service_run(void *memory, size_t memory_len) {
    store flash;
    service self = {0};
    self.start_error = start(&self, &flash, memory, memory_len);
    for (int error; (error = frame_receive(&self.frame)) != LINK_CLOSED;) {
        error = error == LINK_OK ? answer(&self) : error;
        if (error != LINK_OK) {
            const int culprit = lithe_ds2_signer_culprit(self.signer);
            self.frame.payload[0] = (uint8_t)error;
            self.frame.payload[1] = (uint8_t)(error == LITHE_DS2_ERR_CHANGED ? culprit : -1);
            forget(&self);
            send(&self, FRAME_ERROR, 2);
        }
        if (error == LITHE_DS2_ERR_STATE) {
            self.start_error = start(&self, &flash, memory, memory_len);
        }
    }
    forget(&self);
}
