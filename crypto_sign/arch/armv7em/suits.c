/* This compiles just where the ARMv7E-M Keccak may be chosen unasked. */
#if !defined(__GNUC__) || __ARM_ARCH_PROFILE != 'M' || !defined(__ARM_FEATURE_DSP) ||              \
    !defined(__ARM_FEATURE_UNALIGNED) || defined(__ARM_BIG_ENDIAN) ||                              \
    defined(__ARM_FEATURE_BTI_DEFAULT)
#error "The compiler's flags do not suit the ARMv7E-M Keccak: set LITHE_KECCAK to portable"
#endif

#include "registers.c" /* NOLINT(bugprone-suspicious-include) */
