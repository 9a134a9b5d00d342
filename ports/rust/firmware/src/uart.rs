//! USART2 on PA2, at 38,400 baud from the 16 MHz clock of reset. The registers are those of RM0090.

use core::fmt;

const RCC_AHB1ENR: usize = 0x4002_3830;
const RCC_APB1ENR: usize = 0x4002_3840;
const GPIOA_MODER: usize = 0x4002_0000;
const GPIOA_AFRL: usize = 0x4002_0020;
const USART2_SR: usize = 0x4000_4400;
const USART2_DR: usize = 0x4000_4404;
const USART2_BRR: usize = 0x4000_4408;
const USART2_CR1: usize = 0x4000_440C;

fn read(register: usize) -> u32 {
    // SAFETY: Each address above is a register of this chip, which nothing else uses.
    unsafe { (register as *const u32).read_volatile() }
}

fn write(register: usize, value: u32) {
    // SAFETY: As in `read`.
    unsafe { (register as *mut u32).write_volatile(value) }
}

fn set(register: usize, bits: u32) {
    write(register, read(register) | bits);
    read(register); // gives a clock that was just enabled the time to start
}

pub struct Uart;

impl Uart {
    pub fn start() -> Self {
        set(RCC_AHB1ENR, 1); // GPIOA
        set(RCC_APB1ENR, 1 << 17); // USART2
        set(GPIOA_AFRL, 7 << 8); // PA2 is USART2's TX
        set(GPIOA_MODER, 2 << 4);
        write(USART2_BRR, 16_000_000 / 38_400);
        write(USART2_CR1, 1 << 13 | 1 << 3); // UE and TE
        Self
    }
}

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            while read(USART2_SR) & 1 << 7 == 0 {} // TXE
            write(USART2_DR, byte.into());
        }
        Ok(())
    }
}
