/* Makes a key under a limit on the stack of ARMv8-M. */
#include "lithe.h"

int limited(uintptr_t limit);

int limited(uintptr_t limit) {
    static LITHE_WORKSPACE(work, LITHE_KEY_WORK_BYTES(ML_DSA_44));
    static uint8_t pk[LITHE_PUBLIC_KEY_BYTES(ML_DSA_44)];
    static const uint8_t seed[LITHE_SEED_BYTES] = {1};
#ifdef __arm__
    __asm__ volatile("msr msplim, %0" : : "r"(limit));
#else
    (void)limit;
#endif
    return lithe_public_from_seed(&lithe_ml_dsa_44, pk, sizeof pk, seed, sizeof seed, work,
                                  sizeof work);
}
