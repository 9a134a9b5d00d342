/* The regions of every board. mk/board.mk defines the symbols, from the board's own board.mk.
 * Stack and data share the fast banks. A stack that would leave under 16 KiB of them gets all of
 * the RAM, and the data then moves to its own RAM, if the board has one. */
link_wide = DEFINED(link_stack_needed) ? link_stack_needed + 16K > link_fast_kib * 1024 : 0;
link_apart = link_wide && link_data_at != link_ram_at;
link_ram_used = DEFINED(link_ram_bytes) ? link_ram_bytes :
    (link_wide ? link_ram_kib : link_fast_kib) * 1024;

MEMORY
{
    FLASH (rx) : ORIGIN = link_flash_at, LENGTH = link_flash_kib * 1024
    STACK (rw) : ORIGIN = link_ram_at, LENGTH = link_ram_used
    DATA (rw) : ORIGIN = link_apart ? link_data_at : link_ram_at,
        LENGTH = link_apart ? link_data_kib * 1024 : link_ram_used
}
