//! Signs and verifies on the STM32F4 Discovery, and prints the result on USART2.

#![no_std]
#![no_main]

mod uart;

use core::fmt::Write;
use core::panic::PanicInfo;

use lithe_mldsa::signature::{Keypair, Signer, Verifier};
use lithe_mldsa::{MlDsa65, SigningKey};
use uart::Uart;

const MESSAGE: &[u8] = b"a message";

fn print_hex(uart: &mut Uart, name: &str, bytes: &[u8]) -> core::fmt::Result {
    write!(uart, "{name}: ")?;
    bytes
        .iter()
        .try_for_each(|byte| write!(uart, "{byte:02x}"))?;
    writeln!(uart)
}

fn run(uart: &mut Uart) -> core::fmt::Result {
    // A product draws its seed from a random generator once, and stores it.
    let key = SigningKey::<MlDsa65>::from_seed(b"an example's seed, and no secret");
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    print_hex(uart, "public key", public.as_ref())?;
    print_hex(uart, "signature", signature.as_ref())?;
    for (name, message) in [("the message", MESSAGE), ("another", b"another message")] {
        let is_valid = public.verify(message, &signature).is_ok();
        writeln!(
            uart,
            "{name}: {}",
            if is_valid { "valid" } else { "not valid" }
        )?;
    }
    Ok(())
}

/// The line `#` ends `lithe run`.
fn finish(uart: &mut Uart) -> ! {
    let _ = writeln!(uart, "#");
    loop {
        core::hint::spin_loop();
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let uart = &mut Uart::start();
    run(uart).expect("the UART takes every byte");
    finish(uart)
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let uart = &mut Uart::start();
    let _ = writeln!(uart, "ERROR {info}");
    finish(uart)
}
