/* The STM32F407VG, with the faster of its two banks of RAM. */
MEMORY
{
    FLASH : ORIGIN = 0x08000000, LENGTH = 1024K
    RAM : ORIGIN = 0x20000000, LENGTH = 112K
}
