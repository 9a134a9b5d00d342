/* What lithe_ds2.h is built from. Names that end in an underscore are private. */
#ifndef LITHE_DS2_NAMES_H
#define LITHE_DS2_NAMES_H

#include "lithe_names.h"

#define lithe_ds2_error_text LITHE_NAME_(ds2_error_text)
#define lithe_ds2_size LITHE_NAME_(ds2_size)
#define lithe_ds2_verify LITHE_NAME_(ds2_verify)
#define lithe_ds2_signer_start LITHE_NAME_(ds2_signer_start)
#define lithe_ds2_signer_begin LITHE_NAME_(ds2_signer_begin)
#define lithe_ds2_signer_put LITHE_NAME_(ds2_signer_put)
#define lithe_ds2_signer_end LITHE_NAME_(ds2_signer_end)
#define lithe_ds2_signer_get LITHE_NAME_(ds2_signer_get)
#define lithe_ds2_signer_check LITHE_NAME_(ds2_signer_check)
#define lithe_ds2_signer_abort LITHE_NAME_(ds2_signer_abort)
#define lithe_ds2_signer_culprit LITHE_NAME_(ds2_signer_culprit)
#define lithe_ds2_record_passes LITHE_NAME_(ds2_record_passes)
#define lithe_ds2_coordinator_keygen LITHE_NAME_(ds2_coordinator_keygen)
#define lithe_ds2_coordinator_sign LITHE_NAME_(ds2_coordinator_sign)
#define lithe_ds2_coordinator_request LITHE_NAME_(ds2_coordinator_request)
#define lithe_ds2_coordinator_reply LITHE_NAME_(ds2_coordinator_reply)
#define lithe_ds2_coordinator_result LITHE_NAME_(ds2_coordinator_result)
#define lithe_ds2_coordinator_culprit LITHE_NAME_(ds2_coordinator_culprit)
#define lithe_ds2_group_key LITHE_NAME_(ds2_group_key)

#define LITHE_DS2_L_(k) ((k) == 4 ? 4 : (k) - 1)
#define LITHE_DS2_G_(k, n) (((k) > 4 ? 15U : 14U) + ((n) > 4 ? 1U : 0U))

/* The bytes of l + k polynomials at g + extra bits a coefficient. */
#define LITHE_DS2_VECTOR_(k, n, extra)                                                             \
    (32 * (size_t)((k) + LITHE_DS2_L_(k)) * (LITHE_DS2_G_(k, n) + (extra)))

#endif
