/* Finds the ML-DSA signatures of an image, and verifies them through the flash API. */
#include "lithe_mcuboot.h"

#include "bootutil/bootutil.h"
#include "bootutil/crypto/sha.h"
#include "bootutil/image.h"
#include "core/message.h"
#include "flash_map_backend/flash_map_backend.h"

#ifndef MCUBOOT_IMAGE_ACCESS_HOOKS
#error "Define MCUBOOT_IMAGE_ACCESS_HOOKS, or MCUboot never asks Lithe about an image"
#endif
#if defined(MCUBOOT_SINGLE_APPLICATION_SLOT) || defined(MCUBOOT_FIRMWARE_LOADER) ||                \
    defined(MCUBOOT_SINGLE_APPLICATION_SLOT_RAM_LOAD)
#error "With a single slot or a firmware loader, MCUboot never asks Lithe about an image"
#endif
#ifdef MCUBOOT_SIGN_PURE
#error "With MCUBOOT_SIGN_PURE, MCUboot does not hold an image to the hash that Lithe verifies"
#endif
#ifdef MCUBOOT_RAM_LOAD
#error "With MCUBOOT_RAM_LOAD, MCUboot checks a copy in RAM, which its hook cannot find"
#endif

/* MCUboot has no number for ML-DSA, and by default refuses a vendor's TLV. It allows this retired
 * one, and ignores it. */
#define SIGNATURE_TLV IMAGE_TLV_ECDSA224

/* The TLV holds this label, the start of the key's tr, the key, and the signature. The label is
 * also the signature's context. Its last byte is the version of the format. */
static const uint8_t label[16] = {'L', 'i', 't', 'h', 'e', ' ', 'M', 'C',
                                  'U', 'b', 'o', 'o', 't', ' ', 'v', '1'};
#define KEY_ID_BYTES 8
#define KEY_AT (sizeof label + KEY_ID_BYTES)

typedef struct {
    const struct flash_area *area;
    uint32_t start;
} place;

typedef struct {
    struct image_header header;
    struct image_tlv_iter tlvs;
    uint32_t at; /* of the value of the TLV that was found last */
    uint16_t length;
} walk;

/* MCUboot checks one image at a time. A static workspace makes a lack of RAM an error of the link.
 */
static union {
    LITHE_WORKSPACE(verifying, LITHE_VERIFY_FROM_WORK_BYTES(ML_DSA_87));
    struct {
        lithe_shake shake;
        walk walk;
        uint8_t digest[IMAGE_HASH_SIZE];
    } hashing;
} work;

static int read_at(void *user, size_t offset, uint8_t *bytes, size_t length) {
    const place *at = user;
    return flash_area_read(at->area, at->start + (uint32_t)offset, bytes, (uint32_t)length);
}

/* Starts a walk over the TLVs of one type. It is MCUboot's own, so that no image can show each of
 * the two another hash. */
LITHE_NOINLINE static int start_walk(walk *w, const struct flash_area *area, uint16_t type) {
    uint32_t at = 0;
#ifdef MCUBOOT_SWAP_USING_OFFSET
    at = w->tlvs.start_off = boot_get_state_secondary_offset(boot_get_loader_state(), area);
#endif
    return flash_area_read(area, at, &w->header, sizeof w->header) == 0 &&
           w->header.ih_magic == IMAGE_MAGIC &&
           bootutil_tlv_iter_begin(&w->tlvs, &w->header, area, type, false) == 0;
}

static int next_tlv(walk *w) {
    return bootutil_tlv_iter_next(&w->tlvs, &w->at, &w->length, NULL) == 0;
}

/* The mu of the image's hash. The library's internal calls take far less flash than lithe_mu_init.
 * After a failure the message is empty, which no signer signs. */
LITHE_NOINLINE static void hash(uint8_t mu[LITHE_MU_BYTES], const lithe_mcuboot_key *key,
                                const struct flash_area *area) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    lithe_shake *shake = &work.hashing.shake;
    walk *w = &work.hashing.walk;
    lithe_zero(&work.hashing, sizeof work.hashing);
    lithe_message_start(key->scheme, shake, key->tr, LITHE_PURE, label, sizeof label, &trail);
    if (start_walk(w, area, EXPECTED_HASH_TLV) && next_tlv(w) && w->length == IMAGE_HASH_SIZE &&
        flash_area_read(area, w->at, work.hashing.digest, IMAGE_HASH_SIZE) == 0) {
        lithe_shake_absorb(shake, work.hashing.digest, IMAGE_HASH_SIZE, &trail);
    }
    lithe_shake_finish(shake, &trail);
    lithe_shake_squeeze(shake, mu, LITHE_MU_BYTES, &trail);
}

/* A glitch could take a good image's hash from another TLV, or leave its mu on the stack. So all of
 * the way to mu is gone twice. */
static int verify(const lithe_mcuboot_key *key, const struct flash_area *area, uint32_t tlv_at) {
    uint8_t mu[2][LITHE_MU_BYTES] = {{0}};
    hash(mu[0], key, area);
    hash(mu[1], key, area);
    if (memcmp(mu[0], mu[1], LITHE_MU_BYTES) != 0) {
        return LITHE_ERR_FAULT;
    }
    place pk_at = {area, tlv_at + (uint32_t)KEY_AT};
    place sig_at = {area, pk_at.start + key->scheme->sizes[LITHE_SIZE_PUBLIC_KEY]};
    const lithe_source pk = {read_at, &pk_at}, sig = {read_at, &sig_at};
    return lithe_verify_from_hardened(key->scheme, &sig, mu[0], LITHE_MU_BYTES, &pk, key->tr,
                                      LITHE_TR_BYTES, &work, sizeof work);
}

/* The trusted key that a TLV names, or NULL. */
static const lithe_mcuboot_key *key_of(const struct flash_area *area, uint32_t at, size_t length) {
    uint8_t start[KEY_AT];
    if (flash_area_read(area, at, start, sizeof start) != 0 ||
        memcmp(start, label, sizeof label) != 0) {
        return NULL;
    }
    for (size_t i = 0; i < lithe_mcuboot_key_count; i++) {
        const lithe_mcuboot_key *key = &lithe_mcuboot_keys[i];
        if (memcmp(start + sizeof label, key->tr, KEY_ID_BYTES) == 0 &&
            length == KEY_AT + key->scheme->sizes[LITHE_SIZE_PUBLIC_KEY] +
                          key->scheme->sizes[LITHE_SIZE_SIGNATURE]) {
            return key;
        }
    }
    return NULL;
}

static int verify_area(const struct flash_area *area) {
    walk w;
    volatile int verdict = LITHE_ERR_SIGNATURE;
    if (start_walk(&w, area, SIGNATURE_TLV)) {
        while (verdict != LITHE_VERIFIED && next_tlv(&w)) {
            const lithe_mcuboot_key *key = key_of(area, w.at, w.length);
            if (key != NULL) {
                verdict = verify(key, area, w.at);
            }
        }
    }
    return verdict;
}

int lithe_mcuboot_verify(int image, int slot) {
    const struct flash_area *area = NULL;
    const int id = flash_area_id_from_multi_image_slot(image, slot);
    volatile int verdict = LITHE_ERR_IO;
    if (id >= 0 && flash_area_open((uint8_t)id, &area) == 0) {
        verdict = verify_area(area);
        flash_area_close(area);
    }
    return verdict;
}
