/* Static data goes to the top of its RAM, and the stack has what is below, at least 512 bytes. So
 * an overflow leaves RAM, and faults. */
SECTIONS
{
    /* The data follows this word. An empty section would not move it. */
    .stack_limit ORIGIN(DATA) + (MAX(LENGTH(DATA), SIZEOF(.data) + SIZEOF(.bss) + 520) -
        SIZEOF(.data) - SIZEOF(.bss) - 8) / 8 * 8 (NOLOAD) :
    {
        . += 4;
    } > DATA
}

link_ram_end = ORIGIN(DATA) + LENGTH(DATA);
link_stack_bottom = ORIGIN(STACK);
link_stack_limit = ABSOLUTE(link_apart ? ORIGIN(STACK) + LENGTH(STACK) : ADDR(.stack_limit));
link_stack_top = DEFINED(link_stack_bytes) ?
    MIN(link_stack_bottom + link_stack_bytes / 8 * 8, link_stack_limit) : link_stack_limit;
ASSERT(DEFINED(link_stack_bytes) ? link_stack_bytes <= MAX(link_ram_used, link_ram_kib * 1024) : 1,
       "STACK_BYTES is more than the board has")
ASSERT(link_stack_top >= link_stack_bottom + 512, "STACK_BYTES must leave the harness 512 bytes")
