/* The hook through which MCUboot asks Lithe about each image. */
#include "lithe_mcuboot.h"

#include "bootutil/bootutil.h"
#include "bootutil/image.h"

#include "bootutil/boot_hooks.h"

/* It never answers FIH_SUCCESS, so MCUboot always goes on to its own checks: the hash, any
 * classical signature, and the security counter. */
fih_ret boot_image_check_hook(int img_index, int slot) {
    FIH_DECLARE(answer, FIH_FAILURE);
    const volatile int verdict = lithe_mcuboot_verify(img_index, slot);
    if (verdict == LITHE_VERIFIED) {
        /* A glitch can pass that test, so it is made twice. */
        answer = verdict == LITHE_VERIFIED ? FIH_BOOT_HOOK_REGULAR : FIH_FAILURE;
    }
    FIH_RET(answer);
}
