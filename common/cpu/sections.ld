/* The layout of every image, in the regions of memory.ld. */
ENTRY(Reset_Handler)

SECTIONS
{
    .text :
    {
        KEEP(*(.vectors))
        *(.text .text.*)
    } > FLASH

    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH

    .note.gnu.build-id : ALIGN(4)
    {
        link_build_id = . + 16; /* past the note's header */
        KEEP(*(.note.gnu.build-id))
    } > FLASH

    .data : ALIGN(4)
    {
        link_data_start = .;
        *(.data .data.* .sdata .sdata.*)
        link_data_end = .;
    } > DATA AT > FLASH
    link_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(4)
    {
        link_bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        link_bss_end = .;
    } > DATA
}
