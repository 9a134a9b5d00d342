/* Written by tools/keccak/generate.py from schedule.txt. Do not edit.
 *
 * Keccak-f[1600] on the bit-interleaved state that interleave.inc describes. tools/keccak/README.md
 * explains the method. A comment names the value, as in graph.py, and its round. */
#include "arch/keccak.h"
#include "arch/armv7em/asm.inc"

/* iota's constants for the loop's rounds. Bits 8 to 31 are the odd half, as the state holds it.
 * The even half is 0 or 1; bit 7 is its inverse, which the shift by 8 leaves in the carry flag.
 * Bit 0 is clear in the last. */
    .section .rodata.keccak_round_constants, "a", %progbits
    .balign 4
    .type keccak_round_constants, %object
keccak_round_constants:
    .word   0x00890081
    .word   0x008b8081
    .word   0x80808081
    .word   0x008b0001
    .word   0x80000001
    .word   0x80888001
    .word   0x00828001
    .word   0x000b0081
    .word   0x000a0081
    .word   0x80820001
    .word   0x80030081
    .word   0x808b0001
    .word   0x000b8001
    .word   0x008a8001
    .word   0x00818001
    .word   0x00818081
    .word   0x00088081
    .word   0x00830081
    .word   0x80038081
    .word   0x80888001
    .word   0x00888081
    .word   0x80000000
    .size keccak_round_constants, . - keccak_round_constants

/* void lithe_keccak_permute(uint32_t state[50])
 * r0 stays the state's address. The frame holds 9 spilled words, which are wiped, and above
 * them the address of the word before the next constant. */
function lithe_keccak_permute
    address r1, keccak_round_constants - 4
    push.w  {r1, r4-r11, lr}
    sub.w   sp, sp, #36
    ldr.w   r10, [r0, #176]             /* a240:-1 */
    ldr.w   r4, [r0, #84]               /* a021:-1 */
    ldr.w   r11, [r0, #92]              /* a121:-1 */
    ldr.w   r8, [r0, #136]              /* a230:-1 */
    ldr.n   r7, [r0, #104]              /* a320:-1 */
    ldr.n   r3, [r0, #56]               /* a210:-1 */
    ldr.n   r5, [r0, #96]               /* a220:-1 */
    ldr.n   r1, [r0, #24]               /* a300:-1 */
    ldr.w   r9, [r0, #164]              /* a041:-1 */
    ldr.w   r2, [r0, #44]               /* a011:-1 */
    ldr.w   lr, [r0, #4]                /* a001:-1 */
    ldr.w   r12, [r0, #16]              /* a200:-1 */
    ldr.w   r6, [r0, #124]              /* a031:-1 */
    eor.w   lr, lr, r2                  /* c011:-1 */
    eor.w   r12, r12, r3                /* c210:-1 */
    eor.w   lr, lr, r4                  /* c021:-1 */
    eor.w   r12, r12, r5                /* c220:-1 */
    eor.w   lr, lr, r6                  /* c031:-1 */
    eor.w   r12, r12, r8                /* c230:-1 */
    eor.w   lr, lr, r9                  /* c041:-1 */
    eor.w   r12, r12, r10               /* c240:-1 */
    ror.w   lr, lr, #12                 /* rc041:-1 */
    eor.w   r9, lr, r12, ror #4         /* d11:-1 */
    ldr.w   r4, [r0, #184]              /* a340:-1 */
    ldr.w   r3, [r0, #144]              /* a330:-1 */
    ldr.n   r5, [r0, #40]               /* a010:-1 */
    ldr.n   r2, [r0, #64]               /* a310:-1 */
    ldr.w   r6, [r0, #72]               /* a410:-1 */
    str.w   r9, [sp, #8]                /* d11:-1 */
    eor.w   r1, r1, r2                  /* c310:-1 */
    eor.w   r1, r1, r7                  /* c320:-1 */
    eor.w   r1, r1, r3                  /* c330:-1 */
    eor.w   r3, r1, r4                  /* c340:-1 */
    eor.w   r2, lr, r3, ror #5          /* d40:-1 */
    ldr.w   r10, [r0, #152]             /* a430:-1 */
    ldr.w   r7, [r0, #32]               /* a400:-1 */
    ldr.w   r8, [r0, #192]              /* a440:-1 */
    ldr.w   r4, [r0, #172]              /* a141:-1 */
    ldr.w   lr, [r0, #12]               /* a101:-1 */
    ldr.w   r1, [r0, #52]               /* a111:-1 */
    str.w   r2, [r0, #192]              /* d40:-1 */
    eor.w   lr, lr, r1                  /* c111:-1 */
    eor.w   r1, r2, r8, ror #5          /* b400:0 */
    eor.w   r6, r7, r6                  /* c410:-1 */
    eor.w   r7, r9, r4, ror #12         /* b441:0 */
    eor.w   r2, lr, r11                 /* c121:-1 */
    ldr.w   r11, [r0, #0]               /* a000:-1 */
    ldr.w   r9, [r0, #132]              /* a131:-1 */
    str.n   r7, [sp, #0]                /* b441:0 */
    str.n   r1, [sp, #20]               /* b400:0 */
    eor.w   r1, r2, r9                  /* c131:-1 */
    eor.w   r1, r1, r4                  /* c141:-1 */
    ror.w   lr, r1, #10                 /* rc141:-1 */
    eor.w   r2, lr, r3, ror #2          /* d21:-1 */
    eor.w   r11, r11, r5                /* c010:-1 */
    ldr.w   r9, [r0, #140]              /* a231:-1 */
    ldr.n   r4, [r0, #20]               /* a201:-1 */
    ldr.n   r5, [r0, #112]              /* a420:-1 */
    ldr.n   r7, [r0, #60]               /* a211:-1 */
    ldr.n   r1, [r0, #100]              /* a221:-1 */
    ldr.n   r3, [r0, #80]               /* a020:-1 */
    str.n   r2, [r0, #60]               /* d21:-1 */
    eor.w   r6, r6, r5                  /* c420:-1 */
    eor.w   r6, r6, r10                 /* c430:-1 */
    eor.w   r11, r11, r3                /* c020:-1 */
    eor.w   r8, r6, r8                  /* c440:-1 */
    eor.w   r10, lr, r8, ror #3         /* d00:-1 */
    eor.w   r4, r4, r7                  /* c211:-1 */
    eor.w   r1, r4, r1                  /* c221:-1 */
    eor.w   r6, r10, r3, ror #3         /* b211:0 */
    eor.w   lr, r1, r9                  /* c231:-1 */
    ldr.n   r4, [r0, #68]               /* a311:-1 */
    ldr.n   r3, [r0, #28]               /* a301:-1 */
    ldr.w   r1, [r0, #148]              /* a331:-1 */
    ldr.w   r9, [r0, #120]              /* a030:-1 */
    ldr.w   r5, [r0, #180]              /* a241:-1 */
    str.w   r10, [sp, #24]              /* d00:-1 */
    eor.w   r10, lr, r5                 /* c241:-1 */
    eor.w   r8, r10, r8, ror #24        /* d31:-1 */
    eor.w   r5, r2, r5, ror #10         /* b410:0 */
    eor.w   r9, r11, r9                 /* c030:-1 */
    eor.w   r11, r3, r4                 /* c311:-1 */
    eor.w   r4, r8, r4                  /* b140:0 */
    eor.w   r2, r2, r7, ror #10         /* b121:0 */
    ldr.w   lr, [r0, #108]              /* a321:-1 */
    ldr.n   r7, [r0, #76]               /* a411:-1 */
    str.n   r4, [r0, #68]               /* b140:0 */
    eor.w   r4, r8, r1                  /* b300:0 */
    eor.w   r11, r11, lr                /* c321:-1 */
    str.w   r5, [r0, #80]               /* b410:0 */
    eor.w   r5, r8, r3                  /* b011:0 */
    str.w   r8, [sp, #4]                /* d31:-1 */
    eor.w   r11, r11, r1                /* c331:-1 */
    ldr.w   r8, [r0, #188]              /* a341:-1 */
    ldr.w   lr, [r0, #116]              /* a421:-1 */
    ldr.w   r3, [r0, #36]               /* a401:-1 */
    ldr.w   r1, [r0, #160]              /* a040:-1 */
    str.w   r4, [r0, #180]              /* b300:0 */
    eor.w   r4, r11, r8                 /* c341:-1 */
    eor.w   r8, r9, r1                  /* c040:-1 */
    eor.w   r1, r3, r7                  /* c411:-1 */
    eor.w   r7, r10, r8, ror #25        /* d10:-1 */
    eor.w   r11, r4, r8, ror #24        /* d41:-1 */
    eor.w   r3, r11, r3                 /* b030:0 */
    eor.w   r9, r11, lr                 /* b240:0 */
    eor.w   r10, r1, lr                 /* c421:-1 */
    ldr.w   r1, [r0, #48]               /* a110:-1 */
    ldr.w   lr, [r0, #88]               /* a120:-1 */
    ldr.w   r8, [r0, #8]                /* a100:-1 */
    str.w   r9, [r0, #172]              /* b240:0 */
    eor.w   r1, r8, r1                  /* c110:-1 */
    eor.w   r9, r1, lr                  /* c120:-1 */
    ldr.w   lr, [r0, #168]              /* a140:-1 */
    ldr.w   r1, [r0, #128]              /* a130:-1 */
    str.w   r3, [r0, #148]              /* b030:0 */
    eor.w   r3, r9, r1                  /* c130:-1 */
    eor.w   lr, r3, lr                  /* c140:-1 */
    eor.w   r9, r7, r8, ror #25         /* b021:0 */
    ldr.w   r3, [r0, #156]              /* a431:-1 */
    ldr.w   r8, [r0, #196]              /* a441:-1 */
    str.w   r7, [r0, #8]                /* d10:-1 */
    eor.w   r1, r7, r1, ror #25         /* b311:0 */
    eor.w   r7, r4, lr, ror #25         /* d20:-1 */
    eor.w   r4, r10, r3                 /* c431:-1 */
    eor.w   r3, r11, r3                 /* b321:0 */
    eor.w   r10, r11, r8                /* b401:0 */
    eor.w   r4, r4, r8                  /* c441:-1 */
    ror.w   r4, r4, #28                 /* rc441:-1 */
    eor.w   r12, r4, r12, ror #21       /* d30:-1 */
    eor.w   r8, r4, lr, ror #20         /* d01:-1 */
    ldr.w   r4, [r0, #104]              /* a320:-1 */
    ldr.w   lr, [r0, #164]              /* a041:-1 */
    str.w   r12, [r0, #196]             /* d30:-1 */
    eor.w   lr, r8, lr, ror #28         /* b421:0 */
    eor.w   r12, r12, r4, ror #21       /* b221:0 */
    bic.w   r4, lr, r3, ror #1          /* t221:0 */
    eor.w   r4, r4, r12, ror #28        /* a221:0 */
    str.w   r4, [sp, #12]               /* a221:0 */
    bic.w   r4, r3, r12, ror #27        /* t121:0 */
    bic.w   r12, r12, r2, ror #28       /* t021:0 */
    eor.w   r4, r4, r2, ror #23         /* a121:0 */
    bic.w   r2, r2, r9, ror #12         /* t421:0 */
    eor.w   r2, lr, r2, ror #24         /* a421:0 */
    bic.w   lr, r9, lr, ror #28         /* t321:0 */
    eor.w   lr, lr, r3, ror #29         /* a321:0 */
    eor.w   r9, r12, r9, ror #8         /* a021:0 */
    ldr.w   r3, [r0, #76]               /* a411:-1 */
    ldr.w   r12, [r0, #176]             /* a240:-1 */
    str.w   r2, [r0, #128]              /* a421:0 */
    bic.w   r2, r1, r6, ror #11         /* t111:0 */
    eor.w   r11, r11, r3                /* b111:0 */
    eor.w   r2, r11, r2, ror #19        /* a111:0 */
    str.w   lr, [sp, #16]               /* a321:0 */
    bic.w   r3, r6, r11, ror #2         /* t011:0 */
    eor.w   r4, r2, r4, ror #6          /* s111:0 */
    eor.w   r3, r3, r5, ror #30         /* a011:0 */
    str.n   r3, [r0, #36]               /* a011:0 */
    str.n   r2, [r0, #28]               /* a111:0 */
    eor.w   r2, r3, r9, ror #3          /* s011:0 */
    eor.w   r9, r7, r12, ror #25        /* b411:0 */
    str.w   r2, [sp, #28]               /* s011:0 */
    bic.w   r2, r9, r1, ror #8          /* t211:0 */
    eor.w   r12, r2, r6, ror #19        /* a211:0 */
    ldr.n   r6, [r0, #52]               /* a111:-1 */
    ldr.n   r2, [r0, #96]               /* a220:-1 */
    str.w   r4, [r0, #52]               /* s111:0 */
    bic.w   r4, r11, r3, ror #30        /* t411:0 */
    bic.w   r3, r5, r9, ror #15         /* t311:0 */
    eor.w   r1, r3, r1, ror #23         /* a311:0 */
    eor.w   r1, lr, r1, ror #19         /* s311:0 */
    eor.w   r2, r7, r2, ror #25         /* b201:0 */
    ldr.w   r3, [sp, #8]                /* d11:-1 */
    ldr.w   r11, [r0, #196]             /* d30:-1 */
    ldr.w   r5, [r0, #144]              /* a330:-1 */
    ldr.w   lr, [r0, #4]                /* a001:-1 */
    str.w   r1, [r0, #104]              /* s311:0 */
    eor.w   r1, r3, r6, ror #12         /* b101:0 */
    eor.w   lr, lr, r8, ror #4          /* b001:0 */
    bic.w   r6, r2, r1, ror #20         /* t001:0 */
    str.w   r12, [r0, #76]              /* a211:0 */
    eor.w   r5, r11, r5, ror #21        /* b301:0 */
    eor.w   r9, r4, r9, ror #11         /* a411:0 */
    bic.w   r4, lr, r10, ror #25        /* t301:0 */
    eor.w   r4, r4, r5, ror #25         /* a301:0 */
    bic.w   r12, r1, lr, ror #2         /* t401:0 */
    eor.w   r12, r10, r12, ror #5       /* a401:0 */
    str.w   r4, [r0, #4]                /* a301:0 */
    bic.w   r4, r10, r4, ror #7         /* t201:0 */
    bic.w   r10, r5, r2, ror #17        /* t101:0 */
    str.w   r12, [r0, #116]             /* a401:0 */
    eor.w   r12, r4, r2, ror #17        /* a201:0 */
    ldr.n   r4, [r0, #44]               /* a011:-1 */
    ldr.n   r2, [sp, #4]                /* d31:-1 */
    ldr.w   r5, [r0, #92]               /* a121:-1 */
    str.w   r9, [r0, #92]               /* a411:0 */
    eor.w   r5, r3, r5, ror #12         /* b231:0 */
    eor.w   r6, lr, r6, ror #10         /* a001:0 */
    ldr.w   lr, [r0, #136]              /* a230:-1 */
    ldr.w   r9, [r0, #188]              /* a341:-1 */
    str.w   r6, [r0, #44]               /* a001:0 */
    eor.w   r9, r2, r9                  /* b431:0 */
    eor.w   r6, r7, lr, ror #25         /* b331:0 */
    eor.w   lr, r10, r1, ror #5         /* a101:0 */
    bic.w   r1, r9, r6, ror #20         /* t231:0 */
    eor.w   r1, r1, r5, ror #11         /* a231:0 */
    bic.w   r10, r6, r1, ror #12        /* t131:0 */
    eor.w   r4, r8, r4, ror #28         /* b131:0 */
    eor.w   r10, r4, r10, ror #6        /* a131:0 */
    str.w   r10, [r0, #96]              /* a131:0 */
    eor.w   r10, lr, r10, ror #25       /* s131:0 */
    str.w   r10, [r0, #144]             /* s131:0 */
    eor.w   lr, r12, r1, ror #11        /* s231:0 */
    bic.w   r10, r5, r4, ror #3         /* t031:0 */
    ldr.w   r5, [r0, #24]               /* a300:-1 */
    ldr.w   r12, [r0, #192]             /* d40:-1 */
    str.w   lr, [sp, #4]                /* s231:0 */
    eor.w   r5, r11, r5, ror #21        /* b010:0 */
    ldr.w   lr, [r0, #124]              /* a031:-1 */
    ldr.w   r11, [r0, #32]              /* a400:-1 */
    str.w   r1, [r0, #164]              /* a231:0 */
    eor.w   r11, r12, r11, ror #5       /* b031:0 */
    bic.w   r1, r4, r11, ror #20        /* t431:0 */
    eor.w   r10, r11, r10, ror #9       /* a031:0 */
    eor.w   r1, r9, r1, ror #14         /* a431:0 */
    bic.w   r11, r11, r1, ror #30       /* t331:0 */
    ldr.w   r9, [r0, #84]               /* a021:-1 */
    ldr.n   r4, [r0, #80]               /* b410:0 */
    str.n   r1, [r0, #84]               /* a431:0 */
    eor.w   r1, r6, r11, ror #14        /* a331:0 */
    ldr.w   r11, [r0, #152]             /* a430:-1 */
    ldr.n   r6, [r0, #108]              /* a321:-1 */
    str.n   r1, [r0, #24]               /* a331:0 */
    eor.w   r1, r2, r6                  /* b220:0 */
    eor.w   r2, r8, r9, ror #28         /* b210:0 */
    eor.w   r9, r8, lr, ror #28         /* b340:0 */
    ldr.w   lr, [r0, #72]               /* a410:-1 */
    ldr.w   r6, [r0, #12]               /* a101:-1 */
    str.w   r10, [r0, #80]              /* a031:0 */
    eor.w   r10, r12, r11, ror #5       /* b320:0 */
    eor.w   r11, r12, lr, ror #5        /* b110:0 */
    eor.w   r6, r3, r6, ror #12         /* b020:0 */
    bic.w   lr, r2, r11, ror #7         /* t010:0 */
    eor.w   r12, r5, lr, ror #13        /* a010:0 */
    ldr.w   r8, [r0, #132]              /* a131:-1 */
    ldr.w   lr, [r0, #56]               /* a210:-1 */
    str.w   r12, [r0, #32]              /* a010:0 */
    bic.w   r5, r5, r4, ror #2          /* t310:0 */
    eor.w   r8, r3, r8, ror #12         /* b310:0 */
    bic.w   r3, r11, r12, ror #12       /* t410:0 */
    eor.w   r3, r3, r4, ror #14         /* a410:0 */
    bic.w   r4, r4, r8, ror #6          /* t210:0 */
    eor.w   r4, r2, r4, ror #21         /* a210:0 */
    bic.w   r2, r8, r2, ror #5          /* t110:0 */
    eor.w   r8, r5, r8, ror #8          /* a310:0 */
    bic.w   r5, r10, r1, ror #4         /* t120:0 */
    eor.w   lr, r7, lr, ror #25         /* b120:0 */
    eor.w   r11, r2, r11, ror #12       /* a110:0 */
    str.w   r11, [r0, #152]             /* a110:0 */
    str.w   r3, [r0, #136]              /* a410:0 */
    eor.w   r2, lr, r5, ror #19         /* a120:0 */
    eor.w   r2, r11, r2, ror #31        /* s120:0 */
    ldr.w   r5, [r0, #160]              /* a040:-1 */
    ldr.w   r11, [sp, #24]              /* d00:-1 */
    str.w   r4, [r0, #56]               /* a210:0 */
    eor.w   r5, r11, r5, ror #3         /* b420:0 */
    str.w   r2, [sp, #8]                /* s120:0 */
    bic.w   r2, r5, r10, ror #3         /* t220:0 */
    eor.w   r2, r1, r2, ror #25         /* a220:0 */
    str.w   r8, [sp, #24]               /* a310:0 */
    eor.w   r4, r2, r4, ror #15         /* c220:0 */
    bic.w   r1, r1, lr, ror #9          /* t020:0 */
    eor.w   r1, r6, r1                  /* a020:0 */
    str.w   r2, [r0, #108]              /* a220:0 */
    eor.w   r2, r1, r12, ror #2         /* c020:0 */
    bic.w   r12, lr, r1, ror #23        /* t420:0 */
    eor.w   lr, r5, r12, ror #16        /* a420:0 */
    str.w   r1, [r0, #132]              /* a020:0 */
    eor.w   r3, r3, lr, ror #3          /* c420:0 */
    bic.w   r1, r6, lr, ror #25         /* t320:0 */
    eor.w   r6, r10, r1, ror #4         /* a320:0 */
    eor.w   r10, r8, r6, ror #26        /* c320:0 */
    ldr.w   r8, [r0, #68]               /* b140:0 */
    ldr.n   r1, [r0, #8]                /* d10:-1 */
    ldr.n   r5, [r0, #16]               /* a200:-1 */
    ldr.w   r12, [r0, #168]             /* a140:-1 */
    str.w   r6, [r0, #12]               /* a320:0 */
    eor.w   r6, r1, r12, ror #25        /* b440:0 */
    eor.w   r12, r7, r5, ror #25        /* b040:0 */
    bic.w   r5, r12, r6, ror #30        /* t340:0 */
    eor.w   r5, r5, r9, ror #15         /* a340:0 */
    str.w   r5, [r0, #168]              /* a340:0 */
    bic.w   r7, r8, r12, ror #28        /* t440:0 */
    str.w   lr, [r0, #8]                /* a420:0 */
    bic.w   lr, r6, r5, ror #2          /* t240:0 */
    eor.w   r10, r5, r10, ror #21       /* c340:0 */
    eor.w   r7, r6, r7, ror #6          /* a440:0 */
    ldr.w   r5, [r0, #172]              /* b240:0 */
    ldr.n   r6, [r0, #60]               /* d21:-1 */
    str.n   r7, [r0, #16]               /* a440:0 */
    eor.w   lr, lr, r5, ror #14         /* a240:0 */
    bic.w   r9, r9, lr, ror #15         /* t140:0 */
    eor.w   r7, r3, r7, ror #21         /* c440:0 */
    bic.w   r3, r5, r8, ror #24         /* t040:0 */
    str.w   lr, [r0, #188]              /* a240:0 */
    eor.w   r5, r8, r9, ror #11         /* a140:0 */
    eor.w   lr, r4, lr, ror #11         /* c240:0 */
    eor.w   r9, r12, r3, ror #12        /* a040:0 */
    ldr.w   r12, [r0, #180]             /* b300:0 */
    ldr.n   r4, [r0, #100]              /* a221:-1 */
    ldr.n   r3, [r0, #48]               /* a110:-1 */
    str.w   r5, [r0, #160]              /* a140:0 */
    eor.w   r8, r2, r9, ror #13         /* c040:0 */
    eor.w   r3, r1, r3, ror #25         /* b100:0 */
    eor.w   r5, r6, r4, ror #10         /* b200:0 */
    ldr.n   r4, [sp, #20]               /* b400:0 */
    ldr.n   r2, [r0, #0]                /* a000:-1 */
    str.w   r9, [r0, #0]                /* a040:0 */
    bic.w   r9, r12, r5, ror #11        /* t100:0 */
    eor.w   r2, r2, r11, ror #29        /* b000:0 */
    eor.w   r9, r9, r3, ror #20         /* a100:0 */
    str.w   r9, [r0, #100]              /* a100:0 */
    bic.w   r9, r3, r2, ror #15         /* t400:0 */
    bic.w   r3, r5, r3, ror #9          /* t000:0 */
    eor.w   r9, r4, r9, ror #29         /* a400:0 */
    eor.w   r3, r2, r3, ror #8          /* u0:0 */
    bic.w   r2, r2, r4, ror #20         /* t300:0 */
    bic.w   r4, r4, r12, ror #9         /* t200:0 */
    eor.w   r12, r2, r12, ror #29       /* a300:0 */
    str.w   r9, [r0, #60]               /* a400:0 */
    eor.w   r2, r3, #0x1                /* a000:0 */
    eor.w   r3, r4, r5, ror #20         /* a200:0 */
    eor.w   r9, r9, r7, ror #29         /* c400:0 */
    ldr.w   r7, [r0, #140]              /* a231:-1 */
    ldr.n   r4, [r0, #20]               /* a201:-1 */
    ldr.n   r5, [r0, #88]               /* a120:-1 */
    str.w   r2, [sp, #20]               /* a000:0 */
    eor.w   lr, lr, r3, ror #25         /* c200:0 */
    eor.w   r10, r12, r10, ror #8       /* c300:0 */
    eor.w   r5, r1, r5, ror #25         /* b230:0 */
    eor.w   r8, r2, r8, ror #27         /* c000:0 */
    str.w   r12, [r0, #72]              /* a300:0 */
    eor.w   r4, r6, r4, ror #10         /* b041:0 */
    eor.w   r6, r6, r7, ror #10         /* b330:0 */
    ldr.w   r2, [r0, #148]              /* b030:0 */
    ldr.w   r12, [r0, #184]             /* a340:-1 */
    ldr.w   r7, [r0, #196]              /* d30:-1 */
    ldr.n   r1, [r0, #40]               /* a010:-1 */
    str.n   r3, [r0, #88]               /* a200:0 */
    eor.w   r3, r7, r12, ror #21        /* b430:0 */
    eor.w   r12, r11, r1, ror #3        /* b130:0 */
    bic.w   r1, r12, r2, ror #15        /* t430:0 */
    eor.w   r1, r3, r1, ror #28         /* a430:0 */
    eor.w   r9, r9, r1, ror #27         /* c430:0 */
    bic.w   r3, r3, r6, ror #7          /* t230:0 */
    eor.w   r3, r3, r5, ror #19         /* a230:0 */
    str.w   r3, [r0, #40]               /* a230:0 */
    eor.w   lr, r3, lr, ror #12         /* c230:0 */
    bic.w   r3, r6, r3, ror #25         /* t130:0 */
    eor.w   r12, r12, r3, ror #11       /* a130:0 */
    str.w   r1, [r0, #48]               /* a430:0 */
    bic.w   r1, r2, r1, ror #21         /* t330:0 */
    eor.w   r6, r6, r1, ror #4          /* a330:0 */
    ldr.w   r1, [r0, #64]               /* a310:-1 */
    ldr.w   r3, [r0, #192]              /* d40:-1 */
    str.w   r6, [r0, #124]              /* a330:0 */
    bic.w   r5, r5, r12, ror #9         /* t030:0 */
    eor.w   r7, r7, r1, ror #21         /* b141:0 */
    eor.w   r10, r10, r6, ror #22       /* c330:0 */
    eor.w   r6, r5, r2, ror #24         /* a030:0 */
    ldr.n   r1, [r0, #120]              /* a030:-1 */
    ldr.n   r2, [r0, #112]              /* a420:-1 */
    str.w   r6, [r0, #120]              /* a030:0 */
    eor.w   r11, r11, r1, ror #3        /* b341:0 */
    eor.w   r5, r3, r2, ror #5          /* b241:0 */
.Ltwo_rounds:
    eor.w   r8, r6, r8, ror #30         /* c030:0 */
    bic.w   r1, r5, r7, ror #8          /* t041:0 */
    eor.w   r1, r1, r4, ror #23         /* a041:0 */
    ldr.n   r3, [sp, #28]               /* s011:0 */
    ldr.n   r6, [r0, #80]               /* a031:0 */
    ldr.n   r2, [r0, #44]               /* a001:0 */
    str.n   r1, [r0, #112]              /* a041:0 */
    eor.w   r1, r3, r1, ror #12         /* c011:0 */
    eor.w   r1, r1, r2, ror #12         /* c001:0 */
    eor.w   r1, r1, r6, ror #18         /* c031:0 */
    eor.w   r3, r1, r10, ror #5         /* d40:0 */
    ldr.w   r2, [r0, #144]              /* s131:0 */
    ldr.n   r6, [r0, #52]               /* s111:0 */
    str.n   r3, [r0, #20]               /* d40:0 */
    eor.w   r1, r1, lr, ror #19         /* d11:0 */
    bic.w   r3, r11, r5, ror #31        /* t141:0 */
    eor.w   r3, r3, r7, ror #7          /* a141:0 */
    eor.w   r6, r6, r3, ror #11         /* c111:0 */
    eor.w   r3, r1, r3, ror #13         /* b441:1 */
    eor.w   r2, r6, r2, ror #3          /* c131:0 */
    eor.w   r6, r2, r9, ror #23         /* d00:0 */
    str.w   r3, [r0, #68]               /* b441:1 */
    eor.w   r2, r2, r10, ror #2         /* d21:0 */
    bic.w   r10, r7, r4, ror #15        /* t441:0 */
    ldr.n   r3, [r0, #76]               /* a211:0 */
    ldr.n   r7, [sp, #0]                /* b441:0 */
    str.w   r6, [r0, #64]               /* d00:0 */
    eor.w   r6, r2, r3, ror #11         /* b121:1 */
    eor.w   r10, r10, r7, ror #11       /* a441:0 */
    bic.w   r4, r4, r7, ror #28         /* t341:0 */
    bic.w   r7, r7, r11, ror #14        /* t241:0 */
    eor.w   r5, r5, r7, ror #19         /* a241:0 */
    eor.w   r7, r2, r5, ror #10         /* b410:1 */
    str.w   r7, [r0, #140]              /* b410:1 */
    eor.w   r11, r11, r4, ror #22       /* a341:0 */
    ldr.n   r7, [sp, #4]                /* s231:0 */
    ldr.n   r4, [sp, #12]               /* a221:0 */
    str.w   r2, [sp, #0]                /* d21:0 */
    eor.w   r2, r5, r4, ror #27         /* c221:0 */
    eor.w   r2, r2, r3, ror #1          /* c211:0 */
    eor.w   r4, r2, r7, ror #25         /* c231:0 */
    eor.w   r9, r4, r9, ror #12         /* d31:0 */
    eor.w   r5, r9, r11, ror #1         /* b431:1 */
    ldr.n   r3, [r0, #24]               /* a331:0 */
    ldr.n   r2, [r0, #104]              /* s311:0 */
    ldr.w   r7, [r0, #4]                /* a301:0 */
    str.w   r5, [r0, #148]              /* b431:1 */
    eor.w   r5, r9, r3, ror #24         /* b300:1 */
    str.w   r1, [r0, #24]               /* d11:0 */
    eor.w   r1, r11, r2, ror #30        /* c311:0 */
    eor.w   r1, r7, r1, ror #1          /* c301:0 */
    str.w   r5, [r0, #4]                /* b300:1 */
    eor.w   r5, r4, r8, ror #27         /* d10:0 */
    eor.w   r11, r1, r3, ror #24        /* c331:0 */
    ldr.w   r1, [r0, #160]              /* a140:0 */
    ldr.w   r2, [sp, #8]                /* s120:0 */
    ldr.w   r3, [r0, #128]              /* a421:0 */
    ldr.w   r4, [r0, #100]              /* a100:0 */
    str.w   r9, [r0, #184]              /* d31:0 */
    eor.w   r1, r1, r2, ror #25         /* c140:0 */
    eor.w   r8, r11, r8, ror #26        /* d41:0 */
    eor.w   r1, r1, r4, ror #17         /* c100:0 */
    eor.w   r1, r12, r1, ror #1         /* c130:0 */
    eor.w   r2, r8, r10, ror #8         /* b401:1 */
    eor.w   r10, r3, r10, ror #13       /* c421:0 */
    str.w   r5, [r0, #172]              /* d10:0 */
    eor.w   r12, r5, r12, ror #4        /* b311:1 */
    eor.w   r5, r5, r4, ror #22         /* b021:1 */
    eor.w   r9, r9, r7                  /* b011:1 */
    eor.w   r3, r8, r3, ror #27         /* b240:1 */
    ldr.n   r7, [r0, #92]               /* a411:0 */
    ldr.n   r4, [r0, #116]              /* a401:0 */
    str.w   r3, [r0, #76]               /* b240:1 */
    eor.w   r3, r10, r7, ror #27        /* c411:0 */
    eor.w   r10, r8, r4, ror #25        /* b030:1 */
    eor.w   r3, r4, r3, ror #2          /* c401:0 */
    ldr.w   r4, [r0, #84]               /* a431:0 */
    str.w   r10, [r0, #116]             /* b030:1 */
    eor.w   r10, r4, r3, ror #21        /* c431:0 */
    eor.w   r7, r8, r7, ror #22         /* b111:1 */
    eor.w   r3, r10, lr, ror #4         /* d30:0 */
    eor.w   lr, r11, r1, ror #4         /* d20:0 */
    eor.w   r11, r8, r4, ror #4         /* b321:1 */
    ldr.w   r8, [r0, #12]               /* a320:0 */
    ldr.n   r4, [r0, #112]              /* a041:0 */
    str.n   r3, [r0, #92]               /* d30:0 */
    eor.w   r1, r10, r1, ror #31        /* d01:0 */
    eor.w   r4, r1, r4, ror #28         /* b421:1 */
    bic.w   r10, r4, r11, ror #1        /* t221:1 */
    eor.w   r8, r3, r8, ror #12         /* b221:1 */
    eor.w   r10, r10, r8, ror #28       /* a221:1 */
    str.w   r10, [r0, #100]             /* a221:1 */
    bic.w   r10, r11, r10, ror #31      /* t121:1 */
    bic.w   r8, r8, r6, ror #28         /* t021:1 */
    eor.w   r10, r10, r6, ror #23       /* a121:1 */
    eor.w   r8, r8, r5, ror #8          /* a021:1 */
    bic.w   r6, r6, r8, ror #4          /* t421:1 */
    bic.w   r5, r5, r4, ror #28         /* t321:1 */
    eor.w   r4, r4, r6, ror #24         /* a421:1 */
    str.w   r4, [r0, #128]              /* a421:1 */
    eor.w   r11, r5, r11, ror #29       /* a321:1 */
    ldr.w   r6, [r0, #188]              /* a240:0 */
    ldr.w   r4, [r0, #132]              /* a020:0 */
    ldr.w   r5, [r0, #64]               /* d00:0 */
    str.w   r11, [r0, #12]              /* a321:1 */
    eor.w   r6, lr, r6, ror #31         /* b411:1 */
    eor.w   r5, r5, r4, ror #30         /* b211:1 */
    bic.w   r4, r12, r5, ror #11        /* t111:1 */
    eor.w   r4, r7, r4, ror #19         /* a111:1 */
    eor.w   r10, r4, r10, ror #6        /* s111:1 */
    str.w   r10, [r0, #84]              /* s111:1 */
    str.w   r4, [r0, #188]              /* a111:1 */
    bic.w   r4, r7, r9, ror #28         /* t411:1 */
    eor.w   r10, r4, r6, ror #11        /* a411:1 */
    bic.w   r4, r9, r6, ror #15         /* t311:1 */
    eor.w   r4, r4, r12, ror #23        /* a311:1 */
    bic.w   r12, r6, r12, ror #8        /* t211:1 */
    bic.w   r6, r5, r7, ror #2          /* t011:1 */
    eor.w   r6, r6, r9, ror #30         /* a011:1 */
    str.w   r10, [r0, #196]             /* a411:1 */
    eor.w   r11, r11, r4, ror #19       /* s311:1 */
    str.w   r11, [r0, #192]             /* s311:1 */
    eor.w   r4, r12, r5, ror #19        /* a211:1 */
    str.w   r4, [r0, #132]              /* a211:1 */
    eor.w   r10, r6, r8, ror #3         /* s011:1 */
    ldr.w   r9, [r0, #108]              /* a220:0 */
    ldr.w   r12, [r0, #24]              /* d11:0 */
    ldr.w   r5, [r0, #124]              /* a330:0 */
    ldr.w   r8, [sp, #36]               /* p:1 */
    ldr.w   r4, [r0, #28]               /* a111:0 */
    ldr.w   r11, [r0, #52]              /* s111:0 */
    ldr.n   r7, [r0, #44]               /* a001:0 */
    str.n   r6, [r0, #24]               /* a011:1 */
    eor.w   r4, r12, r4, ror #2         /* b101:1 */
    eor.w   r6, r3, r5, ror #11         /* b301:1 */
    ldr.w   r5, [r8, #4]                /* k1:1 */
    eor.w   r9, lr, r9, ror #20         /* b201:1 */
    str.w   r10, [r0, #124]             /* s011:1 */
    eor.w   r7, r7, r1, ror #4          /* b001:1 */
    bic.w   r10, r4, r7, ror #2         /* t401:1 */
    eor.w   r10, r2, r10, ror #5        /* a401:1 */
    str.w   r10, [r0, #156]             /* a401:1 */
    eor.w   r11, r4, r11, ror #2        /* b231:1 */
    bic.w   r8, r2, r6                  /* t201:1 */
    bic.w   r10, r6, r9, ror #17        /* t101:1 */
    eor.w   r10, r10, r4, ror #5        /* a101:1 */
    bic.w   r4, r9, r10, ror #15        /* t001:1 */
    eor.w   r4, r7, r4, ror #10         /* u1:1 */
    eors.w  r4, r4, r5, lsr #8          /* a001:1 */
    bic.w   r2, r7, r2, ror #25         /* t301:1 */
    eor.w   r2, r2, r6, ror #25         /* a301:1 */
    str.w   r4, [r0, #44]               /* a001:1 */
    eor.w   r7, r8, r9, ror #17         /* a201:1 */
    ldr.w   r9, [r0, #20]               /* d40:0 */
    ldr.w   r6, [r0, #148]              /* b431:1 */
    ldr.w   r8, [r0, #36]               /* a011:0 */
    ldr.n   r5, [r0, #60]               /* a400:0 */
    ldr.n   r4, [r0, #40]               /* a230:0 */
    str.w   r2, [r0, #36]               /* a301:1 */
    eor.w   r8, r1, r8, ror #16         /* b131:1 */
    eor.w   r2, r9, r5, ror #25         /* b031:1 */
    bic.w   r5, r8, r2, ror #20         /* t431:1 */
    eor.w   r4, lr, r4, ror #8          /* b331:1 */
    eor.w   r5, r6, r5, ror #14         /* a431:1 */
    str.w   r5, [r0, #52]               /* a431:1 */
    bic.w   r5, r2, r6, ror #30         /* t331:1 */
    bic.w   r6, r6, r4, ror #20         /* t231:1 */
    eor.w   r6, r6, r11, ror #11        /* a231:1 */
    eor.w   r7, r7, r6, ror #11         /* s231:1 */
    str.w   r7, [r0, #176]              /* s231:1 */
    bic.w   r7, r4, r6, ror #12         /* t131:1 */
    eor.w   r7, r8, r7, ror #6          /* a131:1 */
    eor.w   r4, r4, r5, ror #14         /* a331:1 */
    str.w   r4, [r0, #148]              /* a331:1 */
    bic.w   r4, r11, r7, ror #3         /* t031:1 */
    str.w   r6, [r0, #112]              /* a231:1 */
    eor.w   r10, r10, r7, ror #25       /* s131:1 */
    str.w   r7, [r0, #108]              /* a131:1 */
    eor.w   r4, r2, r4, ror #9          /* a031:1 */
    ldr.n   r6, [r0, #48]               /* a430:0 */
    ldr.n   r5, [sp, #28]               /* s011:0 */
    ldr.w   r2, [r0, #136]              /* a410:0 */
    ldr.n   r7, [r0, #72]               /* a300:0 */
    str.n   r4, [r0, #72]               /* a031:1 */
    eor.w   r4, r8, r5, ror #16         /* b210:1 */
    eor.w   r5, r9, r6, ror #20         /* b320:1 */
    eor.w   r6, r3, r7, ror #21         /* b010:1 */
    eor.w   r11, r9, r2, ror #22        /* b110:1 */
    ldr.w   r2, [r0, #140]              /* b410:1 */
    ldr.w   r8, [r0, #80]               /* a031:0 */
    ldr.n   r3, [r0, #96]               /* a131:0 */
    ldr.n   r7, [r0, #56]               /* a210:0 */
    str.w   r10, [r0, #180]             /* s131:1 */
    bic.w   r10, r11, r6, ror #12       /* t410:1 */
    eor.w   r9, r10, r2, ror #14        /* a410:1 */
    str.w   r9, [r0, #136]              /* a410:1 */
    eor.w   r10, r12, r3, ror #30       /* b310:1 */
    bic.w   r2, r2, r10, ror #6         /* t210:1 */
    eor.w   r2, r4, r2, ror #21         /* a210:1 */
    bic.w   r3, r10, r2, ror #5         /* t110:1 */
    eor.w   r12, r3, r11, ror #12       /* a110:1 */
    bic.w   r11, r4, r12, ror #27       /* t010:1 */
    eor.w   r8, r1, r8, ror #2          /* b340:1 */
    ldr.n   r3, [sp, #16]               /* a321:0 */
    ldr.n   r1, [r0, #0]                /* a040:0 */
    ldr.w   r4, [r0, #184]              /* d31:0 */
    str.w   r12, [r0, #140]             /* a110:1 */
    eor.w   r11, r6, r11, ror #13       /* a010:1 */
    bic.w   r6, r6, r9, ror #20         /* t310:1 */
    eor.w   r7, lr, r7, ror #3          /* b120:1 */
    eor.w   r4, r4, r3, ror #31         /* b220:1 */
    bic.w   r3, r5, r4, ror #4          /* t120:1 */
    eor.w   r3, r7, r3, ror #19         /* a120:1 */
    eor.w   r3, r12, r3, ror #31        /* s120:1 */
    str.n   r3, [r0, #40]               /* s120:1 */
    str.n   r2, [r0, #0]                /* a210:1 */
    eor.w   r6, r6, r10, ror #8         /* a310:1 */
    ldr.w   r3, [r0, #144]              /* s131:0 */
    ldr.w   r12, [r0, #64]              /* d00:0 */
    str.w   r6, [r0, #184]              /* a310:1 */
    eor.w   r3, r10, r3, ror #5         /* b020:1 */
    str.w   r11, [r0, #48]              /* a010:1 */
    bic.w   r10, r4, r7, ror #9         /* t020:1 */
    eor.w   r10, r3, r10                /* a020:1 */
    bic.w   r7, r7, r3, ror #23         /* t420:1 */
    eor.w   r11, r10, r11, ror #2       /* c020:1 */
    eor.w   r1, r12, r1, ror #11        /* b420:1 */
    eor.w   r7, r1, r7, ror #16         /* a420:1 */
    eor.w   r9, r9, r7, ror #3          /* c420:1 */
    str.w   r7, [r0, #64]               /* a420:1 */
    bic.w   r3, r3, r7, ror #25         /* t320:1 */
    eor.w   r5, r5, r3, ror #4          /* a320:1 */
    str.w   r10, [r0, #144]             /* a020:1 */
    bic.w   r1, r1, r5, ror #3          /* t220:1 */
    eor.w   r1, r4, r1, ror #25         /* a220:1 */
    ldr.w   r10, [r0, #76]              /* b240:1 */
    ldr.n   r7, [r0, #104]              /* s311:0 */
    ldr.n   r3, [r0, #88]               /* a200:0 */
    str.w   r1, [sp, #28]               /* a220:1 */
    eor.w   r2, r1, r2, ror #15         /* c220:1 */
    eor.w   r6, r6, r5, ror #26         /* c320:1 */
    bic.w   r1, r8, r10, ror #29        /* t140:1 */
    eor.w   lr, lr, r3, ror #13         /* b040:1 */
    str.w   r5, [r0, #28]               /* a320:1 */
    eor.w   r4, r4, r7, ror #31         /* b140:1 */
    eor.w   r3, r4, r1, ror #11         /* a140:1 */
    ldr.w   r7, [r0, #172]              /* d10:0 */
    ldr.w   r1, [r0, #160]              /* a140:0 */
    str.w   r3, [r0, #160]              /* a140:1 */
    eor.w   r5, r7, r1, ror #5          /* b440:1 */
    bic.w   r3, r10, r3, ror #24        /* t040:1 */
    bic.w   r1, lr, r5, ror #30         /* t340:1 */
    eor.w   r1, r1, r8, ror #15         /* a340:1 */
    str.w   r1, [r0, #172]              /* a340:1 */
    eor.w   r6, r1, r6, ror #21         /* c340:1 */
    bic.w   r1, r5, r1, ror #2          /* t240:1 */
    eor.w   r10, r1, r10, ror #14       /* a240:1 */
    eor.w   r2, r2, r10, ror #11        /* c240:1 */
    eor.w   r1, lr, r3, ror #12         /* a040:1 */
    eor.w   lr, r11, r1, ror #13        /* c040:1 */
    str.w   r1, [r0, #56]               /* a040:1 */
    bic.w   r8, r4, r1, ror #28         /* t440:1 */
    eor.w   r4, r5, r8, ror #6          /* a440:1 */
    ldr.w   r8, [r0, #16]               /* a440:0 */
    ldr.n   r5, [sp, #12]               /* a221:0 */
    ldr.n   r1, [sp, #20]               /* a000:0 */
    ldr.w   r3, [r0, #152]              /* a110:0 */
    ldr.w   r11, [sp, #0]               /* d21:0 */
    str.w   r10, [r0, #76]              /* a240:1 */
    eor.w   r10, r1, r12, ror #29       /* b000:1 */
    eor.w   r3, r7, r3, ror #30         /* b100:1 */
    ldr.n   r7, [r0, #4]                /* b300:1 */
    ldr.n   r1, [r0, #20]               /* d40:0 */
    str.w   r4, [r0, #88]               /* a440:1 */
    eor.w   r9, r9, r4, ror #21         /* c440:1 */
    eor.w   r4, r1, r8, ror #11         /* b400:1 */
    bic.w   r1, r10, r4, ror #20        /* t300:1 */
    eor.w   r8, r1, r7, ror #29         /* a300:1 */
    eor.w   r1, r11, r5, ror #5         /* b200:1 */
    bic.w   r5, r3, r10, ror #15        /* t400:1 */
    eor.w   r5, r4, r5, ror #29         /* a400:1 */
    str.w   r5, [r0, #96]               /* a400:1 */
    bic.w   r4, r4, r8, ror #12         /* t200:1 */
    bic.w   r7, r7, r1, ror #11         /* t100:1 */
    eor.w   r4, r4, r1, ror #20         /* a200:1 */
    eor.w   r6, r8, r6, ror #8          /* c300:1 */
    eor.w   r9, r5, r9, ror #29         /* c400:1 */
    str.w   r8, [r0, #80]               /* a300:1 */
    eor.w   r5, r7, r3, ror #20         /* a100:1 */
    eor.w   r7, r2, r4, ror #25         /* c200:1 */
    str.w   r4, [r0, #60]               /* a200:1 */
    sbc.w   r2, r0, r0                  /* k0:1 */
    bic.w   r1, r1, r3, ror #9          /* t000:1 */
    eor.w   r1, r10, r1, ror #8         /* u0:1 */
    eor.w   r1, r1, r2, lsr #31         /* a000:1 */
    eor.w   lr, r1, lr, ror #27         /* c000:1 */
    ldr.w   r10, [r0, #92]              /* d30:0 */
    ldr.w   r4, [r0, #164]              /* a231:0 */
    ldr.n   r2, [sp, #8]                /* s120:0 */
    str.n   r1, [r0, #16]               /* a000:1 */
    eor.w   r3, r3, r2, ror #30         /* b230:1 */
    eor.w   r11, r11, r4, ror #14       /* b330:1 */
    ldr.w   r1, [r0, #168]              /* a340:0 */
    ldr.n   r4, [r0, #116]              /* b030:1 */
    ldr.n   r2, [r0, #32]               /* a010:0 */
    str.w   r5, [sp, #32]               /* a100:1 */
    eor.w   r1, r10, r1, ror #29        /* b430:1 */
    eor.w   r5, r12, r2                 /* b130:1 */
    bic.w   r8, r3, r5, ror #9          /* t030:1 */
    eor.w   r8, r8, r4, ror #24         /* a030:1 */
    bic.w   r2, r1, r11, ror #7         /* t230:1 */
    eor.w   r3, r2, r3, ror #19         /* a230:1 */
    bic.w   r2, r5, r8, ror #23         /* t430:1 */
    eor.w   r2, r1, r2, ror #28         /* a430:1 */
    str.w   r3, [r0, #4]                /* a230:1 */
    eor.w   r1, r9, r2, ror #27         /* c430:1 */
    eor.w   r7, r3, r7, ror #12         /* c230:1 */
    bic.w   r9, r11, r3, ror #25        /* t130:1 */
    eor.w   r5, r5, r9, ror #11         /* a130:1 */
    ldr.w   r9, [r0, #120]              /* a030:0 */
    ldr.n   r3, [sp, #24]               /* a310:0 */
    str.n   r2, [sp, #8]                /* a430:1 */
    bic.w   r2, r4, r2, ror #21         /* t330:1 */
    eor.w   r2, r11, r2, ror #4         /* a330:1 */
    eor.w   r6, r6, r2, ror #22         /* c330:1 */
    str.w   r2, [r0, #164]              /* a330:1 */
    eor.w   r12, r12, r9, ror #5        /* b341:1 */
    ldr.n   r4, [r0, #8]                /* a420:0 */
    ldr.n   r2, [sp, #4]                /* s231:0 */
    ldr.w   r9, [r0, #20]               /* d40:0 */
    str.w   r8, [r0, #20]               /* a030:1 */
    eor.w   r11, r11, r2, ror #3        /* b041:1 */
    eor.w   r10, r10, r3, ror #18       /* b141:1 */
    eor.w   r9, r9, r4, ror #25         /* b241:1 */
    eor.w   lr, r8, lr, ror #30         /* c030:1 */
    bic.w   r8, r9, r10, ror #8         /* t041:1 */
    eor.w   r8, r8, r11, ror #23        /* a041:1 */
    ldr.n   r2, [r0, #124]              /* s011:1 */
    ldr.n   r4, [r0, #72]               /* a031:1 */
    ldr.w   r3, [r0, #44]               /* a001:1 */
    str.w   r8, [r0, #92]               /* a041:1 */
    eor.w   r8, r2, r8, ror #12         /* c011:1 */
    eor.w   r8, r8, r3, ror #12         /* c001:1 */
    eor.w   r8, r8, r4, ror #18         /* c031:1 */
    eor.w   r3, r8, r6, ror #5          /* d40:1 */
    ldr.w   r4, [r0, #180]              /* s131:1 */
    ldr.n   r2, [r0, #84]               /* s111:1 */
    str.n   r3, [r0, #120]              /* d40:1 */
    eor.w   r8, r8, r7, ror #19         /* d11:1 */
    bic.w   r3, r12, r9, ror #31        /* t141:1 */
    eor.w   r3, r3, r10, ror #7         /* a141:1 */
    eor.w   r2, r2, r3, ror #11         /* c111:1 */
    eor.w   r3, r8, r3, ror #13         /* b441:2 */
    eor.w   r2, r2, r4, ror #3          /* c131:1 */
    eor.w   r4, r2, r1, ror #23         /* d00:1 */
    str.w   r3, [sp, #0]                /* b441:2 */
    eor.w   r3, r2, r6, ror #2          /* d21:1 */
    bic.w   r10, r10, r11, ror #15      /* t441:1 */
    ldr.w   r6, [r0, #132]              /* a211:1 */
    ldr.n   r2, [r0, #68]               /* b441:1 */
    str.n   r4, [sp, #24]               /* d00:1 */
    eor.w   r4, r3, r6, ror #11         /* b121:2 */
    eor.w   r10, r10, r2, ror #11       /* a441:1 */
    bic.w   r11, r11, r2, ror #28       /* t341:1 */
    bic.w   r2, r2, r12, ror #14        /* t241:1 */
    eor.w   r9, r9, r2, ror #19         /* a241:1 */
    eor.w   r2, r3, r9, ror #10         /* b410:2 */
    str.w   r2, [r0, #152]              /* b410:2 */
    eor.w   r12, r12, r11, ror #22      /* a341:1 */
    ldr.w   r11, [r0, #176]             /* s231:1 */
    ldr.n   r2, [r0, #100]              /* a221:1 */
    str.n   r3, [r0, #68]               /* d21:1 */
    eor.w   r9, r9, r2, ror #27         /* c221:1 */
    eor.w   r9, r9, r6, ror #1          /* c211:1 */
    eor.w   r2, r9, r11, ror #25        /* c231:1 */
    eor.w   r3, r2, r1, ror #12         /* d31:1 */
    eor.w   r6, r3, r12, ror #1         /* b431:2 */
    ldr.w   r9, [r0, #148]              /* a331:1 */
    ldr.w   r1, [r0, #192]              /* s311:1 */
    ldr.w   r11, [r0, #36]              /* a301:1 */
    str.w   r6, [r0, #132]              /* b431:2 */
    eor.w   r6, r3, r9, ror #24         /* b300:2 */
    str.w   r8, [r0, #32]               /* d11:1 */
    eor.w   r1, r12, r1, ror #30        /* c311:1 */
    eor.w   r1, r11, r1, ror #1         /* c301:1 */
    str.w   r6, [r0, #148]              /* b300:2 */
    eor.w   r12, r2, lr, ror #27        /* d10:1 */
    eor.w   r8, r1, r9, ror #24         /* c331:1 */
    ldr.w   r1, [r0, #160]              /* a140:1 */
    ldr.w   r2, [r0, #40]               /* s120:1 */
    ldr.w   r9, [r0, #128]              /* a421:1 */
    ldr.n   r6, [sp, #32]               /* a100:1 */
    str.n   r3, [r0, #8]                /* d31:1 */
    eor.w   r1, r1, r2, ror #25         /* c140:1 */
    eor.w   lr, r8, lr, ror #26         /* d41:1 */
    eor.w   r1, r1, r6, ror #17         /* c100:1 */
    eor.w   r2, r5, r1, ror #1          /* c130:1 */
    eor.w   r1, lr, r10, ror #8         /* b401:2 */
    eor.w   r10, r9, r10, ror #13       /* c421:1 */
    str.w   r12, [r0, #168]             /* d10:1 */
    eor.w   r5, r12, r5, ror #4         /* b311:2 */
    eor.w   r12, r12, r6, ror #22       /* b021:2 */
    eor.w   r11, r3, r11                /* b011:2 */
    eor.w   r6, lr, r9, ror #27         /* b240:2 */
    ldr.w   r9, [r0, #196]              /* a411:1 */
    ldr.w   r3, [r0, #156]              /* a401:1 */
    str.w   r6, [r0, #156]              /* b240:2 */
    eor.w   r6, r10, r9, ror #27        /* c411:1 */
    eor.w   r10, lr, r3, ror #25        /* b030:2 */
    eor.w   r3, r3, r6, ror #2          /* c401:1 */
    ldr.w   r6, [r0, #52]               /* a431:1 */
    str.w   r10, [r0, #196]             /* b030:2 */
    eor.w   r3, r6, r3, ror #21         /* c431:1 */
    eor.w   r10, lr, r9, ror #22        /* b111:2 */
    eor.w   r9, r3, r7, ror #4          /* d30:1 */
    eor.w   r8, r8, r2, ror #4          /* d20:1 */
    eor.w   r7, lr, r6, ror #4          /* b321:2 */
    ldr.w   lr, [r0, #28]               /* a320:1 */
    ldr.w   r6, [r0, #92]               /* a041:1 */
    str.w   r9, [sp, #20]               /* d30:1 */
    eor.w   r3, r3, r2, ror #31         /* d01:1 */
    eor.w   r6, r3, r6, ror #28         /* b421:2 */
    bic.w   r2, r6, r7, ror #1          /* t221:2 */
    eor.w   lr, r9, lr, ror #12         /* b221:2 */
    eor.w   r2, r2, lr, ror #28         /* a221:2 */
    str.w   r2, [sp, #12]               /* a221:2 */
    bic.w   r2, r7, r2, ror #31         /* t121:2 */
    bic.w   lr, lr, r4, ror #28         /* t021:2 */
    eor.w   r2, r2, r4, ror #23         /* a121:2 */
    eor.w   lr, lr, r12, ror #8         /* a021:2 */
    bic.w   r4, r4, lr, ror #4          /* t421:2 */
    bic.w   r12, r12, r6, ror #28       /* t321:2 */
    eor.w   r4, r6, r4, ror #24         /* a421:2 */
    str.w   r4, [r0, #128]              /* a421:2 */
    eor.w   r12, r12, r7, ror #29       /* a321:2 */
    ldr.w   r7, [r0, #76]               /* a240:1 */
    ldr.w   r4, [r0, #144]              /* a020:1 */
    ldr.w   r6, [sp, #24]               /* d00:1 */
    str.w   r12, [sp, #16]              /* a321:2 */
    eor.w   r7, r8, r7, ror #31         /* b411:2 */
    eor.w   r6, r6, r4, ror #30         /* b211:2 */
    bic.w   r4, r5, r6, ror #11         /* t111:2 */
    eor.w   r4, r10, r4, ror #19        /* a111:2 */
    eor.w   r2, r4, r2, ror #6          /* s111:2 */
    str.n   r2, [r0, #52]               /* s111:2 */
    str.n   r4, [r0, #28]               /* a111:2 */
    bic.w   r2, r10, r11, ror #28       /* t411:2 */
    eor.w   r2, r2, r7, ror #11         /* a411:2 */
    bic.w   r4, r11, r7, ror #15        /* t311:2 */
    eor.w   r4, r4, r5, ror #23         /* a311:2 */
    bic.w   r7, r7, r5, ror #8          /* t211:2 */
    bic.w   r5, r6, r10, ror #2         /* t011:2 */
    eor.w   r5, r5, r11, ror #30        /* a011:2 */
    str.w   r2, [r0, #92]               /* a411:2 */
    eor.w   r10, r12, r4, ror #19       /* s311:2 */
    str.w   r10, [r0, #104]             /* s311:2 */
    eor.w   r2, r7, r6, ror #19         /* a211:2 */
    str.w   r2, [r0, #76]               /* a211:2 */
    eor.w   r11, r5, lr, ror #3         /* s011:2 */
    ldr.w   r10, [sp, #28]              /* a220:1 */
    ldr.w   r12, [r0, #32]              /* d11:1 */
    ldr.w   r4, [r0, #164]              /* a330:1 */
    ldr.w   r6, [sp, #36]               /* p:2 */
    ldr.w   r2, [r0, #188]              /* a111:1 */
    ldr.w   lr, [r0, #84]               /* s111:1 */
    ldr.n   r7, [r0, #44]               /* a001:1 */
    str.n   r5, [r0, #36]               /* a011:2 */
    eor.w   r5, r12, r2, ror #2         /* b101:2 */
    eor.w   r2, r9, r4, ror #11         /* b301:2 */
    ldr.w   r4, [r6, #8]!               /* k1:2 */
    str.w   r6, [sp, #36]               /* q:2 */
    eor.w   r10, r8, r10, ror #20       /* b201:2 */
    str.w   r11, [sp, #28]              /* s011:2 */
    eor.w   r7, r7, r3, ror #4          /* b001:2 */
    bic.w   r6, r5, r7, ror #2          /* t401:2 */
    eor.w   r6, r1, r6, ror #5          /* a401:2 */
    str.w   r6, [r0, #116]              /* a401:2 */
    eor.w   r11, r5, lr, ror #2         /* b231:2 */
    bic.w   lr, r1, r2                  /* t201:2 */
    bic.w   r6, r2, r10, ror #17        /* t101:2 */
    eor.w   r6, r6, r5, ror #5          /* a101:2 */
    bic.w   r5, r10, r6, ror #15        /* t001:2 */
    eor.w   r5, r7, r5, ror #10         /* u1:2 */
    eors.w  r5, r5, r4, lsr #8          /* a001:2 */
    tst.w   r4, #1                      /* the last turn? Keeps the carry */
    bic.w   r1, r7, r1, ror #25         /* t301:2 */
    eor.w   r1, r1, r2, ror #25         /* a301:2 */
    str.w   r5, [r0, #44]               /* a001:2 */
    eor.w   r10, lr, r10, ror #17       /* a201:2 */
    ldr.w   lr, [r0, #120]              /* d40:1 */
    ldr.w   r5, [r0, #132]              /* b431:2 */
    ldr.n   r2, [r0, #24]               /* a011:1 */
    ldr.n   r4, [r0, #96]               /* a400:1 */
    ldr.n   r7, [r0, #4]                /* a230:1 */
    str.n   r1, [r0, #4]                /* a301:2 */
    eor.w   r1, r3, r2, ror #16         /* b131:2 */
    eor.w   r4, lr, r4, ror #25         /* b031:2 */
    bic.w   r2, r1, r4, ror #20         /* t431:2 */
    eor.w   r7, r8, r7, ror #8          /* b331:2 */
    eor.w   r2, r5, r2, ror #14         /* a431:2 */
    str.w   r2, [r0, #84]               /* a431:2 */
    bic.w   r2, r4, r5, ror #30         /* t331:2 */
    bic.w   r5, r5, r7, ror #20         /* t231:2 */
    eor.w   r5, r5, r11, ror #11        /* a231:2 */
    eor.w   r10, r10, r5, ror #11       /* s231:2 */
    str.w   r10, [sp, #4]               /* s231:2 */
    bic.w   r10, r7, r5, ror #12        /* t131:2 */
    eor.w   r10, r1, r10, ror #6        /* a131:2 */
    eor.w   r2, r7, r2, ror #14         /* a331:2 */
    str.w   r2, [r0, #24]               /* a331:2 */
    bic.w   r2, r11, r10, ror #3        /* t031:2 */
    str.w   r5, [r0, #164]              /* a231:2 */
    eor.w   r11, r6, r10, ror #25       /* s131:2 */
    str.w   r10, [r0, #96]              /* a131:2 */
    eor.w   r2, r4, r2, ror #9          /* a031:2 */
    ldr.n   r6, [sp, #8]                /* a430:1 */
    ldr.n   r5, [r0, #124]              /* s011:1 */
    ldr.w   r4, [r0, #136]              /* a410:1 */
    ldr.n   r7, [r0, #80]               /* a300:1 */
    str.n   r2, [r0, #80]               /* a031:2 */
    eor.w   r2, r1, r5, ror #16         /* b210:2 */
    eor.w   r5, lr, r6, ror #20         /* b320:2 */
    eor.w   r10, r9, r7, ror #21        /* b010:2 */
    eor.w   r1, lr, r4, ror #22         /* b110:2 */
    ldr.w   lr, [r0, #152]              /* b410:2 */
    ldr.n   r4, [r0, #72]               /* a031:1 */
    ldr.n   r7, [r0, #108]              /* a131:1 */
    ldr.w   r6, [r0, #0]                /* a210:1 */
    str.w   r11, [r0, #144]             /* s131:2 */
    bic.w   r11, r1, r10, ror #12       /* t410:2 */
    eor.w   r9, r11, lr, ror #14        /* a410:2 */
    str.w   r9, [r0, #136]              /* a410:2 */
    eor.w   r12, r12, r7, ror #30       /* b310:2 */
    bic.w   r7, lr, r12, ror #6         /* t210:2 */
    eor.w   r7, r2, r7, ror #21         /* a210:2 */
    bic.w   r11, r12, r7, ror #5        /* t110:2 */
    eor.w   r1, r11, r1, ror #12        /* a110:2 */
    bic.w   r2, r2, r1, ror #27         /* t010:2 */
    eor.w   lr, r3, r4, ror #2          /* b340:2 */
    ldr.n   r3, [r0, #12]               /* a321:1 */
    ldr.n   r4, [r0, #56]               /* a040:1 */
    ldr.w   r11, [r0, #8]               /* d31:1 */
    str.w   r1, [r0, #152]              /* a110:2 */
    eor.w   r2, r10, r2, ror #13        /* a010:2 */
    bic.w   r10, r10, r9, ror #20       /* t310:2 */
    eor.w   r6, r8, r6, ror #3          /* b120:2 */
    eor.w   r3, r11, r3, ror #31        /* b220:2 */
    bic.w   r11, r5, r3, ror #4         /* t120:2 */
    eor.w   r11, r6, r11, ror #19       /* a120:2 */
    eor.w   r1, r1, r11, ror #31        /* s120:2 */
    str.n   r1, [sp, #8]                /* s120:2 */
    str.n   r7, [r0, #56]               /* a210:2 */
    eor.w   r10, r10, r12, ror #8       /* a310:2 */
    ldr.w   r1, [r0, #180]              /* s131:1 */
    ldr.w   r11, [sp, #24]              /* d00:1 */
    str.w   r10, [sp, #24]              /* a310:2 */
    eor.w   r1, r12, r1, ror #5         /* b020:2 */
    str.w   r2, [r0, #32]               /* a010:2 */
    bic.w   r12, r3, r6, ror #9         /* t020:2 */
    eor.w   r12, r1, r12                /* a020:2 */
    bic.w   r6, r6, r1, ror #23         /* t420:2 */
    eor.w   r2, r12, r2, ror #2         /* c020:2 */
    eor.w   r4, r11, r4, ror #11        /* b420:2 */
    eor.w   r6, r4, r6, ror #16         /* a420:2 */
    eor.w   r9, r9, r6, ror #3          /* c420:2 */
    str.w   r6, [r0, #8]                /* a420:2 */
    bic.w   r1, r1, r6, ror #25         /* t320:2 */
    eor.w   r5, r5, r1, ror #4          /* a320:2 */
    str.w   r12, [r0, #132]             /* a020:2 */
    bic.w   r1, r4, r5, ror #3          /* t220:2 */
    eor.w   r1, r3, r1, ror #25         /* a220:2 */
    ldr.w   r12, [r0, #156]             /* b240:2 */
    ldr.w   r6, [r0, #192]              /* s311:1 */
    ldr.n   r4, [r0, #60]               /* a200:1 */
    str.n   r1, [r0, #108]              /* a220:2 */
    eor.w   r7, r1, r7, ror #15         /* c220:2 */
    eor.w   r10, r10, r5, ror #26       /* c320:2 */
    bic.w   r1, lr, r12, ror #29        /* t140:2 */
    eor.w   r4, r8, r4, ror #13         /* b040:2 */
    str.w   r5, [r0, #12]               /* a320:2 */
    eor.w   r5, r3, r6, ror #31         /* b140:2 */
    eor.w   r8, r5, r1, ror #11         /* a140:2 */
    ldr.w   r1, [r0, #168]              /* d10:1 */
    ldr.w   r3, [r0, #160]              /* a140:1 */
    str.w   r8, [r0, #160]              /* a140:2 */
    eor.w   r6, r1, r3, ror #5          /* b440:2 */
    bic.w   r3, r12, r8, ror #24        /* t040:2 */
    bic.w   r8, r4, r6, ror #30         /* t340:2 */
    eor.w   r8, r8, lr, ror #15         /* a340:2 */
    str.w   r8, [r0, #168]              /* a340:2 */
    eor.w   r10, r8, r10, ror #21       /* c340:2 */
    bic.w   r8, r6, r8, ror #2          /* t240:2 */
    eor.w   r8, r8, r12, ror #14        /* a240:2 */
    eor.w   lr, r7, r8, ror #11         /* c240:2 */
    eor.w   r4, r4, r3, ror #12         /* a040:2 */
    eor.w   r12, r2, r4, ror #13        /* c040:2 */
    str.w   r4, [r0, #0]                /* a040:2 */
    bic.w   r2, r5, r4, ror #28         /* t440:2 */
    eor.w   r4, r6, r2, ror #6          /* a440:2 */
    ldr.n   r7, [r0, #88]               /* a440:1 */
    ldr.n   r3, [r0, #100]              /* a221:1 */
    ldr.w   r6, [r0, #16]               /* a000:1 */
    ldr.w   r5, [r0, #140]              /* a110:1 */
    ldr.w   r2, [r0, #68]               /* d21:1 */
    str.w   r8, [r0, #188]              /* a240:2 */
    eor.w   r6, r6, r11, ror #29        /* b000:2 */
    eor.w   r5, r1, r5, ror #30         /* b100:2 */
    ldr.w   r8, [r0, #148]              /* b300:2 */
    ldr.n   r1, [r0, #120]              /* d40:1 */
    str.n   r4, [r0, #16]               /* a440:2 */
    eor.w   r9, r9, r4, ror #21         /* c440:2 */
    eor.w   r1, r1, r7, ror #11         /* b400:2 */
    bic.w   r4, r6, r1, ror #20         /* t300:2 */
    eor.w   r7, r4, r8, ror #29         /* a300:2 */
    eor.w   r4, r2, r3, ror #5          /* b200:2 */
    bic.w   r3, r5, r6, ror #15         /* t400:2 */
    eor.w   r3, r1, r3, ror #29         /* a400:2 */
    str.w   r3, [r0, #60]               /* a400:2 */
    bic.w   r1, r1, r7, ror #12         /* t200:2 */
    bic.w   r8, r8, r4, ror #11         /* t100:2 */
    eor.w   r1, r1, r4, ror #20         /* a200:2 */
    eor.w   r10, r7, r10, ror #8        /* c300:2 */
    eor.w   r9, r3, r9, ror #29         /* c400:2 */
    str.w   r7, [r0, #72]               /* a300:2 */
    eor.w   r3, r8, r5, ror #20         /* a100:2 */
    eor.w   lr, lr, r1, ror #25         /* c200:2 */
    str.w   r1, [r0, #88]               /* a200:2 */
    sbc.w   r7, r0, r0                  /* k0:2 */
    bic.w   r1, r4, r5, ror #9          /* t000:2 */
    eor.w   r1, r6, r1, ror #8          /* u0:2 */
    eor.w   r4, r1, r7, lsr #31         /* a000:2 */
    eor.w   r8, r4, r12, ror #27        /* c000:2 */
    ldr.n   r7, [sp, #20]               /* d30:1 */
    ldr.n   r1, [r0, #112]              /* a231:1 */
    ldr.n   r6, [r0, #40]               /* s120:1 */
    str.n   r4, [sp, #20]               /* a000:2 */
    eor.w   r12, r5, r6, ror #30        /* b230:2 */
    eor.w   r4, r2, r1, ror #14         /* b330:2 */
    ldr.w   r2, [r0, #172]              /* a340:1 */
    ldr.w   r5, [r0, #196]              /* b030:2 */
    ldr.n   r1, [r0, #48]               /* a010:1 */
    str.n   r3, [r0, #100]              /* a100:2 */
    eor.w   r2, r7, r2, ror #29         /* b430:2 */
    eor.w   r3, r11, r1                 /* b130:2 */
    bic.w   r1, r12, r3, ror #9         /* t030:2 */
    eor.w   r6, r1, r5, ror #24         /* a030:2 */
    bic.w   r1, r2, r4, ror #7          /* t230:2 */
    eor.w   r12, r1, r12, ror #19       /* a230:2 */
    bic.w   r1, r3, r6, ror #23         /* t430:2 */
    eor.w   r2, r2, r1, ror #28         /* a430:2 */
    str.w   r12, [r0, #40]              /* a230:2 */
    eor.w   r9, r9, r2, ror #27         /* c430:2 */
    eor.w   lr, r12, lr, ror #12        /* c230:2 */
    bic.w   r1, r4, r12, ror #25        /* t130:2 */
    eor.w   r12, r3, r1, ror #11        /* a130:2 */
    ldr.w   r1, [r0, #20]               /* a030:1 */
    ldr.w   r3, [r0, #184]              /* a310:1 */
    str.w   r2, [r0, #48]               /* a430:2 */
    bic.w   r2, r5, r2, ror #21         /* t330:2 */
    eor.w   r2, r4, r2, ror #4          /* a330:2 */
    eor.w   r10, r10, r2, ror #22       /* c330:2 */
    str.w   r2, [r0, #124]              /* a330:2 */
    eor.w   r11, r11, r1, ror #5        /* b341:2 */
    ldr.w   r5, [r0, #64]               /* a420:1 */
    ldr.w   r2, [r0, #176]              /* s231:1 */
    ldr.n   r1, [r0, #120]              /* d40:1 */
    str.n   r6, [r0, #120]              /* a030:2 */
    eor.w   r4, r4, r2, ror #3          /* b041:2 */
    eor.w   r7, r7, r3, ror #18         /* b141:2 */
    eor.w   r5, r1, r5, ror #25         /* b241:2 */
    bne.w   .Ltwo_rounds
    eor.w   r8, r6, r8, ror #30         /* c030:2 */
    ldr.n   r2, [sp, #28]               /* s011:2 */
    ldr.n   r6, [r0, #52]               /* s111:2 */
    ldr.n   r1, [r0, #44]               /* a001:2 */
    ldr.n   r3, [r0, #80]               /* a031:2 */
    str.w   r12, [r0, #68]              /* a130:2 */
    bic.w   r12, r5, r7, ror #8         /* t041:2 */
    eor.w   r12, r12, r4, ror #23       /* a041:2 */
    eor.w   r2, r2, r12, ror #12        /* c011:2 */
    eor.w   r1, r2, r1, ror #12         /* c001:2 */
    bic.w   r2, r11, r5, ror #31        /* t141:2 */
    eor.w   r1, r1, r3, ror #18         /* c031:2 */
    eor.w   r3, r1, lr, ror #19         /* d11:2 */
    eor.w   r1, r1, r10, ror #5         /* d40:2 */
    str.w   r3, [r0, #20]               /* d11:2 */
    eor.w   r2, r2, r7, ror #7          /* a141:2 */
    str.w   r1, [r0, #148]              /* d40:2 */
    eor.w   r1, r2, r3, ror #19         /* b441:3 */
    eor.w   r3, r6, r2, ror #11         /* c111:2 */
    ldr.w   r2, [r0, #144]              /* s131:2 */
    ldr.w   r6, [sp, #0]                /* b441:2 */
    str.w   r1, [r0, #180]              /* b441:3 */
    eor.w   r2, r3, r2, ror #3          /* c131:2 */
    bic.w   r3, r4, r6, ror #28         /* t341:2 */
    eor.w   r1, r2, r9, ror #23         /* d00:2 */
    eor.w   r3, r11, r3, ror #22        /* a341:2 */
    str.w   r1, [r0, #112]              /* d00:2 */
    bic.w   r1, r6, r11, ror #14        /* t241:2 */
    eor.w   r5, r5, r1, ror #19         /* a241:2 */
    eor.w   r11, r2, r10, ror #2        /* d21:2 */
    ldr.n   r1, [sp, #4]                /* s231:2 */
    ldr.n   r2, [r0, #76]               /* a211:2 */
    ldr.w   r10, [sp, #12]              /* a221:2 */
    str.w   r11, [r0, #184]             /* d21:2 */
    eor.w   r10, r5, r10, ror #27       /* c221:2 */
    eor.w   r10, r10, r2, ror #1        /* c211:2 */
    eor.w   r10, r10, r1, ror #25       /* c231:2 */
    eor.w   r9, r10, r9, ror #12        /* d31:2 */
    eor.w   r1, r9, r3, ror #1          /* b431:3 */
    str.w   r1, [r0, #140]              /* b431:3 */
    eor.w   r5, r11, r5, ror #10        /* b410:3 */
    bic.w   r1, r7, r4, ror #15         /* t441:2 */
    eor.w   r6, r1, r6, ror #11         /* a441:2 */
    eor.w   r11, r11, r2, ror #11       /* b121:3 */
    ldr.w   r7, [r0, #4]                /* a301:2 */
    ldr.w   r4, [r0, #160]              /* a140:2 */
    ldr.n   r1, [r0, #104]              /* s311:2 */
    str.n   r5, [r0, #64]               /* b410:3 */
    eor.w   r1, r3, r1, ror #30         /* c311:2 */
    ldr.n   r2, [r0, #24]               /* a331:2 */
    ldr.n   r3, [sp, #8]                /* s120:2 */
    ldr.w   r5, [r0, #128]              /* a421:2 */
    str.w   r9, [r0, #192]              /* d31:2 */
    eor.w   r1, r7, r1, ror #1          /* c301:2 */
    eor.w   r2, r1, r2, ror #24         /* c331:2 */
    eor.w   r1, r2, r8, ror #26         /* d41:2 */
    eor.w   r7, r9, r7                  /* b011:3 */
    eor.w   r9, r1, r6, ror #8          /* b401:3 */
    eor.w   r6, r5, r6, ror #13         /* c421:2 */
    eor.w   r10, r10, r8, ror #27       /* d10:2 */
    eor.w   r8, r4, r3, ror #25         /* c140:2 */
    eor.w   r3, r1, r5, ror #27         /* b240:3 */
    ldr.n   r5, [r0, #92]               /* a411:2 */
    ldr.n   r4, [r0, #116]              /* a401:2 */
    str.w   r3, [r0, #128]              /* b240:3 */
    eor.w   r3, r6, r5, ror #27         /* c411:2 */
    eor.w   r6, r4, r3, ror #2          /* c401:2 */
    eor.w   r3, r1, r4, ror #25         /* b030:3 */
    eor.w   r5, r1, r5, ror #22         /* b111:3 */
    ldr.n   r4, [r0, #84]               /* a431:2 */
    str.n   r3, [sp, #0]                /* b030:3 */
    eor.w   r3, r4, r6, ror #21         /* c431:2 */
    ror.w   r6, r11, #19                /* rb121:3 */
    eor.w   r4, r4, r1, ror #28         /* b321:3 */
    ldr.w   r11, [r0, #100]             /* a100:2 */
    ldr.w   r1, [r0, #68]               /* a130:2 */
    str.w   r10, [r0, #196]             /* d10:2 */
    eor.w   r8, r8, r11, ror #17        /* c100:2 */
    eor.w   lr, r3, lr, ror #4          /* d30:2 */
    eor.w   r11, r10, r11, ror #22      /* b021:3 */
    eor.w   r10, r10, r1, ror #4        /* b311:3 */
    eor.w   r8, r1, r8, ror #1          /* c130:2 */
    eor.w   r1, r3, r8, ror #31         /* d01:2 */
    bic.w   r3, r6, r11, ror #31        /* t421:3 */
    eor.w   r12, r1, r12, ror #28       /* b421:3 */
    eor.w   r3, r3, r12, ror #27        /* a421:3 */
    eor.w   r8, r2, r8, ror #4          /* d20:2 */
    ldr.n   r2, [r0, #12]               /* a320:2 */
    str.n   r3, [r0, #116]              /* a421:3 */
    eor.w   r2, lr, r2, ror #12         /* b221:3 */
    bic.w   r3, r11, r3, ror #1         /* t321:3 */
    ror.w   r2, r2, #23                 /* rb221:3 */
    eor.w   r3, r4, r3, ror #31         /* a321:3 */
    ror.w   r10, r10, #9                /* rb311:3 */
    bic.w   r4, r4, r2                  /* t121:3 */
    eor.w   r6, r6, r4                  /* a121:3 */
    bic.w   r4, r2, r6                  /* t021:3 */
    eor.w   r4, r4, r11, ror #31        /* a021:3 */
    str.w   r6, [r0, #92]               /* a121:3 */
    bic.w   r6, r12, r3, ror #5         /* t221:3 */
    str.w   r4, [r0, #84]               /* a021:3 */
    eor.w   r4, r2, r6, ror #27         /* a221:3 */
    ldr.w   r6, [r0, #112]              /* d00:2 */
    ldr.w   r12, [r0, #108]             /* a220:2 */
    ldr.w   r2, [r0, #132]              /* a020:2 */
    ldr.w   r11, [r0, #188]             /* a240:2 */
    str.n   r3, [r0, #108]              /* a321:3 */
    str.n   r4, [r0, #100]              /* a221:3 */
    eor.w   r4, r6, r2, ror #30         /* b211:3 */
    bic.w   r2, r5, r7, ror #28         /* t411:3 */
    eor.w   r3, r11, r8, ror #1         /* b411:3 */
    eor.w   r2, r3, r2, ror #22         /* a411:3 */
    str.w   r2, [r0, #76]               /* a411:3 */
    bic.w   r11, r7, r3, ror #14        /* t311:3 */
    bic.w   r3, r3, r10                 /* t211:3 */
    eor.w   r2, r8, r12, ror #20        /* b201:3 */
    ror.w   r6, r4, #20                 /* rb211:3 */
    ror.w   r12, r2, #10                /* rb201:3 */
    bic.w   r4, r6, r5, ror #22         /* t011:3 */
    eor.w   r7, r4, r7, ror #18         /* a011:3 */
    eor.w   r4, r6, r3                  /* a211:3 */
    eor.w   r2, r10, r11, ror #18       /* a311:3 */
    str.w   r2, [r0, #68]               /* a311:3 */
    bic.w   r2, r10, r4                 /* t111:3 */
    eor.w   r10, r2, r5, ror #22        /* a111:3 */
    ldr.n   r5, [r0, #52]               /* s111:2 */
    ldr.n   r6, [r0, #20]               /* d11:2 */
    ldr.n   r2, [r0, #44]               /* a001:2 */
    ldr.n   r3, [r0, #28]               /* a111:2 */
    str.w   r10, [r0, #52]              /* a111:3 */
    eor.w   r10, r2, r1, ror #4         /* b001:3 */
    ldr.w   r11, [r0, #60]              /* a400:2 */
    ldr.n   r2, [r0, #124]              /* a330:2 */
    str.n   r4, [r0, #60]               /* a211:3 */
    eor.w   r4, r3, r6, ror #30         /* b101:3 */
    str.w   r7, [r0, #44]               /* a011:3 */
    eor.w   r7, r4, r5                  /* b231:3 */
    bic.w   r5, r4, r10                 /* t401:3 */
    eor.w   r2, lr, r2, ror #11         /* b301:3 */
    bic.w   r3, r2, r12, ror #7         /* t101:3 */
    eor.w   r4, r4, r3, ror #25         /* a101:3 */
    ror.w   r7, r7, #17                 /* rb231:3 */
    eor.w   r5, r5, r9, ror #25         /* a401:3 */
    bic.w   r9, r9, r2                  /* t201:3 */
    bic.w   r3, r12, r4                 /* t001:3 */
    eor.w   r3, r10, r3                 /* u1:3 */
    eor.w   r3, r3, #0x80               /* i01:3 */
    str.w   r4, [r0, #12]               /* a101:3 */
    eor.w   r3, r3, #0x8200             /* i11:3 */
    eor.w   r4, r3, #0x800000           /* a001:3 */
    bic.w   r10, r10, r5                /* t301:3 */
    eor.w   r2, r10, r2, ror #25        /* a301:3 */
    str.w   r2, [r0, #28]               /* a301:3 */
    eor.w   r2, r12, r9, ror #25        /* a201:3 */
    ldr.w   r10, [r0, #136]             /* a410:2 */
    ldr.n   r3, [r0, #36]               /* a011:2 */
    str.n   r2, [r0, #20]               /* a201:3 */
    eor.w   r3, r1, r3, ror #16         /* b131:3 */
    ldr.w   r9, [r0, #140]              /* b431:3 */
    ldr.w   r2, [r0, #40]               /* a230:2 */
    ldr.w   r12, [r0, #148]             /* d40:2 */
    str.n   r4, [r0, #4]                /* a001:3 */
    str.n   r5, [r0, #36]               /* a401:3 */
    eor.w   r5, r2, r8, ror #24         /* b331:3 */
    ror.w   r3, r3, #18                 /* rb131:3 */
    bic.w   r4, r9, r5, ror #28         /* t231:3 */
    eor.w   r11, r12, r11, ror #25      /* b031:3 */
    bic.w   r2, r3, r11, ror #6         /* t431:3 */
    eor.w   r9, r2, r9, ror #4          /* a431:3 */
    bic.w   r2, r11, r9, ror #26        /* t331:3 */
    eor.w   r4, r7, r4, ror #4          /* a231:3 */
    str.w   r4, [r0, #140]              /* a231:3 */
    bic.w   r4, r5, r7                  /* t131:3 */
    bic.w   r7, r7, r3                  /* t031:3 */
    eor.w   r7, r7, r11, ror #6         /* a031:3 */
    eor.w   r4, r3, r4                  /* a131:3 */
    str.w   r7, [r0, #124]              /* a031:3 */
    str.w   r4, [r0, #132]              /* a131:3 */
    eor.w   r4, r12, r10, ror #22       /* b110:3 */
    ror.w   r11, r4, #17                /* rb110:3 */
    eor.w   r2, r5, r2, ror #6          /* a331:3 */
    ldr.w   r10, [r0, #64]              /* b410:3 */
    ldr.n   r5, [sp, #28]               /* s011:2 */
    ldr.n   r4, [r0, #96]               /* a131:2 */
    ldr.w   r7, [r0, #72]               /* a300:2 */
    str.w   r2, [r0, #148]              /* a331:3 */
    eor.w   r6, r6, r4, ror #30         /* b310:3 */
    str.w   r9, [r0, #156]              /* a431:3 */
    eor.w   r3, r3, r5, ror #2          /* b210:3 */
    eor.w   r2, lr, r7, ror #21         /* b010:3 */
    ror.w   r4, r2, #29                 /* rb010:3 */
    ror.w   r9, r3, #24                 /* rb210:3 */
    bic.w   r5, r6, r9, ror #27         /* t110:3 */
    bic.w   r7, r9, r11                 /* t010:3 */
    bic.w   r3, r4, r10, ror #31        /* t310:3 */
    bic.w   r2, r11, r4                 /* t410:3 */
    eor.w   r3, r3, r6, ror #5          /* a310:3 */
    eor.w   r2, r2, r10, ror #31        /* a410:3 */
    str.w   r3, [r0, #64]               /* a310:3 */
    eor.w   r3, r4, r7                  /* a010:3 */
    str.w   r2, [r0, #72]               /* a410:3 */
    bic.w   r2, r10, r6, ror #6         /* t210:3 */
    eor.w   r5, r11, r5, ror #5         /* a110:3 */
    str.w   r3, [r0, #40]               /* a010:3 */
    eor.w   r2, r9, r2, ror #31         /* a210:3 */
    ldr.w   r7, [r0, #144]              /* s131:2 */
    ldr.w   r3, [r0, #48]               /* a430:2 */
    ldr.w   r11, [r0, #192]             /* d31:2 */
    ldr.w   r4, [sp, #16]               /* a321:2 */
    ldr.w   r9, [r0, #56]               /* a210:2 */
    str.w   r2, [r0, #56]               /* a210:3 */
    eor.w   r10, r12, r3, ror #20       /* b320:3 */
    eor.w   r6, r7, r6, ror #27         /* b020:3 */
    eor.w   r7, r11, r4, ror #31        /* b220:3 */
    ldr.n   r4, [r0, #80]               /* a031:2 */
    ldr.n   r3, [r0, #112]              /* d00:2 */
    ldr.n   r2, [r0, #0]                /* a040:2 */
    str.n   r5, [r0, #48]               /* a110:3 */
    eor.w   r5, r3, r2, ror #11         /* b420:3 */
    eor.w   r2, r8, r9, ror #3          /* b120:3 */
    ror.w   r9, r2, #4                  /* rb120:3 */
    ror.w   r7, r7, #27                 /* rb220:3 */
    bic.w   r2, r5, r10, ror #3         /* t220:3 */
    eor.w   r2, r7, r2, ror #20         /* a220:3 */
    str.w   r2, [r0, #96]               /* a220:3 */
    eor.w   r4, r1, r4, ror #2          /* b340:3 */
    bic.w   r1, r7, r9                  /* t020:3 */
    eor.w   r1, r6, r1                  /* a020:3 */
    str.w   r1, [r0, #80]               /* a020:3 */
    bic.w   r2, r10, r7, ror #9         /* t120:3 */
    eor.w   r2, r9, r2, ror #23         /* a120:3 */
    bic.w   r1, r9, r1                  /* t420:3 */
    bic.w   r6, r6, r5, ror #20         /* t320:3 */
    eor.w   r1, r1, r5, ror #20         /* a420:3 */
    ldr.w   r9, [r0, #128]              /* b240:3 */
    ldr.n   r5, [r0, #104]              /* s311:2 */
    str.n   r1, [r0, #112]              /* a420:3 */
    eor.w   r5, r7, r5, ror #26         /* b140:3 */
    eor.w   r1, r6, r10, ror #23        /* a320:3 */
    ldr.w   r10, [r0, #88]              /* a200:2 */
    ldr.w   r6, [r0, #160]              /* a140:2 */
    ldr.n   r7, [r0, #24]               /* a331:2 */
    str.n   r1, [r0, #104]              /* a320:3 */
    eor.w   r1, r11, r7, ror #24        /* b300:3 */
    ldr.w   r7, [r0, #196]              /* d10:2 */
    ldr.w   r11, [r0, #152]             /* a110:2 */
    str.w   r2, [r0, #88]               /* a120:3 */
    ror.w   r2, r5, #17                 /* rb140:3 */
    ror.w   r5, r9, #20                 /* rb240:3 */
    eor.w   r6, r7, r6, ror #5          /* b440:3 */
    bic.w   r9, r6, r4, ror #17         /* t240:3 */
    eor.w   r9, r5, r9, ror #6          /* a240:3 */
    eor.w   r8, r8, r10, ror #13        /* b040:3 */
    ror.w   r10, r8, #8                 /* rb040:3 */
    bic.w   r8, r5, r2                  /* t040:3 */
    str.w   r9, [r0, #176]              /* a240:3 */
    eor.w   r8, r10, r8                 /* a040:3 */
    str.w   r8, [r0, #160]              /* a040:3 */
    bic.w   r5, r4, r5, ror #9          /* t140:3 */
    bic.w   r8, r2, r8                  /* t440:3 */
    eor.w   r5, r2, r5, ror #23         /* a140:3 */
    eor.w   r7, r7, r11, ror #30        /* b100:3 */
    bic.w   r2, r10, r6, ror #6         /* t340:3 */
    eor.w   r8, r8, r6, ror #6          /* a440:3 */
    str.w   r8, [r0, #192]              /* a440:3 */
    eor.w   r2, r2, r4, ror #23         /* a340:3 */
    ldr.w   r10, [r0, #184]             /* d21:2 */
    ldr.w   r8, [r0, #168]              /* a340:2 */
    ldr.w   r4, [r0, #16]               /* a440:2 */
    str.w   r2, [r0, #184]              /* a340:3 */
    eor.w   r9, r12, r4, ror #11        /* b400:3 */
    ldr.n   r6, [sp, #8]                /* s120:2 */
    ldr.n   r4, [sp, #12]               /* a221:2 */
    ldr.w   r2, [sp, #20]               /* a000:2 */
    str.w   r5, [r0, #168]              /* a140:3 */
    eor.w   r11, r2, r3, ror #29        /* b000:3 */
    ror.w   r5, r7, #17                 /* rb100:3 */
    eor.w   r8, lr, r8, ror #29         /* b430:3 */
    bic.w   r7, r11, r9, ror #20        /* t300:3 */
    eor.w   r2, r10, r4, ror #5         /* b200:3 */
    ror.w   r2, r2, #8                  /* rb200:3 */
    eor.w   r4, r7, r1, ror #29         /* a300:3 */
    str.w   r4, [r0, #24]               /* a300:3 */
    bic.w   r7, r1, r2, ror #3          /* t100:3 */
    bic.w   r1, r2, r5                  /* t000:3 */
    eor.w   r7, r5, r7, ror #29         /* a100:3 */
    bic.w   r4, r9, r4, ror #12         /* t200:3 */
    eor.w   r6, r6, r5, ror #17         /* b230:3 */
    eor.w   r1, r11, r1                 /* a000:3 */
    bic.w   r5, r5, r1                  /* t400:3 */
    eor.w   r11, r5, r9, ror #20        /* a400:3 */
    ldr.w   r9, [r0, #32]               /* a010:2 */
    ldr.n   r5, [r0, #120]              /* a030:2 */
    str.n   r1, [r0, #0]                /* a000:3 */
    eor.w   r1, r2, r4, ror #20         /* a200:3 */
    ldr.w   r4, [r0, #180]              /* b441:3 */
    ldr.w   r2, [r0, #164]              /* a231:2 */
    str.w   r1, [r0, #16]               /* a200:3 */
    eor.w   r5, r3, r5, ror #5          /* b341:3 */
    eor.w   r2, r10, r2, ror #14        /* b330:3 */
    bic.w   r10, r2, r6, ror #10        /* t130:3 */
    eor.w   r1, r3, r9                  /* b130:3 */
    ror.w   r1, r1, #11                 /* rb130:3 */
    ldr.w   r9, [sp, #0]                /* b030:3 */
    ldr.n   r3, [r0, #8]                /* a420:2 */
    str.n   r7, [r0, #8]                /* a100:3 */
    str.w   r11, [r0, #32]              /* a400:3 */
    bic.w   r7, r8, r2, ror #7          /* t230:3 */
    eor.w   r11, r6, r7, ror #15        /* a230:3 */
    eor.w   r7, r1, r10, ror #22        /* a130:3 */
    str.w   r7, [r0, #128]              /* a130:3 */
    bic.w   r10, r6, r1                 /* t030:3 */
    ldr.n   r6, [sp, #4]                /* s231:2 */
    ldr.n   r7, [sp, #24]               /* a310:2 */
    str.w   r11, [r0, #136]             /* a230:3 */
    eor.w   r11, r12, r3, ror #25       /* b241:3 */
    ror.w   r9, r9, #26                 /* rb030:3 */
    ror.w   r5, r5, #1                  /* rb341:3 */
    eor.w   r6, r2, r6, ror #3          /* b041:3 */
    eor.w   r7, lr, r7, ror #18         /* b141:3 */
    bic.w   r3, r11, r7, ror #8         /* t041:3 */
    eor.w   r3, r3, r6, ror #23         /* a041:3 */
    bic.w   r12, r4, r5                 /* t241:3 */
    eor.w   r12, r11, r12               /* a241:3 */
    str.w   r3, [r0, #164]              /* a041:3 */
    str.w   r12, [r0, #180]             /* a241:3 */
    bic.w   r1, r1, r9                  /* t430:3 */
    eor.w   r1, r1, r8, ror #15         /* a430:3 */
    str.w   r1, [r0, #152]              /* a430:3 */
    bic.w   r1, r7, r6, ror #15         /* t441:3 */
    eor.w   r12, r9, r10                /* a030:3 */
    str.w   r12, [r0, #120]             /* a030:3 */
    bic.w   lr, r9, r8, ror #15         /* t330:3 */
    eor.w   lr, lr, r2, ror #22         /* a330:3 */
    str.w   lr, [r0, #144]              /* a330:3 */
    bic.w   lr, r5, r11                 /* t141:3 */
    eor.w   lr, lr, r7, ror #8          /* a141:3 */
    str.w   lr, [r0, #172]              /* a141:3 */
    eor.w   r1, r4, r1, ror #8          /* a441:3 */
    bic.w   r2, r6, r1, ror #9          /* t341:3 */
    str.w   r1, [r0, #196]              /* a441:3 */
    eor.w   r1, r5, r2, ror #23         /* a341:3 */
    str.w   r1, [r0, #188]              /* a341:3 */
    movs    r1, #0
    str     r1, [sp, #0]
    str     r1, [sp, #4]
    str     r1, [sp, #8]
    str     r1, [sp, #12]
    str     r1, [sp, #16]
    str     r1, [sp, #20]
    str     r1, [sp, #24]
    str     r1, [sp, #28]
    str     r1, [sp, #32]
    add     sp, #36 + 4
    pop     {r4-r11, pc}
end_function lithe_keccak_permute

/* uintptr_t lithe_keccak_bottom(void) */
function lithe_keccak_bottom
    mov     r0, sp
    subs    r0, #40 + 36
    bx      lr
end_function lithe_keccak_bottom
