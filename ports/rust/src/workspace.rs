//! Scratch memory. Its bytes are private, its type fixes its size, and a call borrows it mutably.

use crate::Level;
use crate::level::Array;

macro_rules! workspace {
    ($(#[$doc:meta])* $name:ident, $words:ident) => {
        $(#[$doc])*
        pub struct $name<L: Level>(L::$words);

        impl<L: Level> $name<L> {
            /// It can initialise a `static`, and takes no flash there.
            pub const fn new() -> Self {
                Self(L::$words::ZERO)
            }

            pub(crate) fn words(&mut self) -> &mut [u32] {
                self.0.as_mut()
            }
        }

        impl<L: Level> Default for $name<L> {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

workspace! {
    /// The memory for all that needs a secret key. Each call wipes it before it returns.
    ///
    /// A workspace of another level does not compile:
    ///
    /// ```compile_fail,E0308
    /// # use lithe_mldsa::*;
    /// let key = SigningKey::<MlDsa87>::from_seed(&[1; 32]);
    /// key.verifying_key_in(&mut SigningWorkspace::<MlDsa44>::new());
    /// ```
    ///
    /// Nor does one that two threads share:
    ///
    /// ```compile_fail,E0499
    /// # use lithe_mldsa::*;
    /// let key = SigningKey::<MlDsa44>::from_seed(&[1; 32]);
    /// let mut work = SigningWorkspace::new();
    /// std::thread::scope(|threads| {
    ///     threads.spawn(|| key.verifying_key_in(&mut work));
    ///     threads.spawn(|| key.verifying_key_in(&mut work));
    /// });
    /// ```
    SigningWorkspace, SigningWork
}

workspace! {
    /// The memory for verification.
    VerifyingWorkspace, VerifyingWork
}
