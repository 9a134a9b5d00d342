/* Reading bit fields. */
#ifndef LITHE_ARCH_PORTABLE_RING_FIELDS_H
#define LITHE_ARCH_PORTABLE_RING_FIELDS_H

#include "arch/ring.h"

/* A coefficient is offset + sign * field, and a field is offset + sign * coefficient. */
LITHE_INLINE int32_t sign_of(uint32_t format) {
    return LITHE_FORMAT_OFFSET(format) != 0 ? -1 : 1;
}

/* The field whose last bit is number `last`. The word that is read ends with the field, so it
 * never passes the end of a key. */
LITHE_INLINE int32_t field(const uint8_t *in, uint32_t last, uint32_t spare_bits) {
    return (int32_t)(lithe_load32(in + (last >> 3) - 3) << (~last & 7) >> spare_bits);
}

#endif
