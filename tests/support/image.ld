/* Code to call function by function, placed as on the STM32F407. It has no start-up code. */
MEMORY
{
    FLASH (rx) : ORIGIN = DEFINED(flash_origin) ? flash_origin : 0x08000000, LENGTH = 1024K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

SECTIONS
{
    .text : { *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : { *(.data .data.*) } > RAM AT > FLASH
    .bss : { *(.bss .bss.* COMMON) } > RAM
}
