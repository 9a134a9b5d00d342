/* Leaks from the state after each permutation, to show that the tests can fail. LEAK picks how. */
#include "wrap.h"

enum { BY_BRANCH, BY_ADDRESS, ON_STACK, IN_FPU };

#ifndef LEAK
#define LEAK BY_BRANCH
#endif

void stub_permute(uint32_t state[LITHE_KECCAK_WORDS]) {
    volatile uint32_t local[512]; /* deep enough that later calls leave its far end alone */
    real_permute(state);
    if (LEAK == BY_BRANCH && (state[0] & 1U) != 0) {
        local[0] = 1;
    }
    if (LEAK == BY_ADDRESS) {
        local[state[0] & 1U] = 1;
    }
    if (LEAK == ON_STACK) {
        local[state[0] & 255U] = state[49];
    }
#ifdef __ARM_FP
    if (LEAK == IN_FPU) {
        __asm__ volatile("vmov s15, %0" : : "r"(state[0]) : "s15");
    }
#endif
    (void)local;
}
