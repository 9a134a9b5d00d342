//! Signatures and public keys.

use signature::{SignatureEncoding, Verifier};

use crate::ffi::call;
use crate::level::Array;
use crate::{Error, Level, VerifyingWorkspace};

macro_rules! public_bytes {
    ($(#[$doc:meta])* $name:ident, $bytes:ident, $error:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Eq, PartialEq)]
        #[repr(transparent)]
        pub struct $name<L: Level>(pub(crate) L::$bytes);

        impl<L: Level> $name<L> {
            /// Takes the bytes of FIPS 204.
            pub const fn from_bytes(bytes: L::$bytes) -> Self {
                Self(bytes)
            }

            /// Uses the bytes where they lie, such as in flash.
            pub const fn from_ref(bytes: &L::$bytes) -> &Self {
                // SAFETY: The type is transparent, and any bytes are a value of it.
                unsafe { &*core::ptr::from_ref(bytes).cast() }
            }

            /// The bytes of FIPS 204.
            pub const fn as_bytes(&self) -> &L::$bytes {
                &self.0
            }
        }

        impl<L: Level> AsRef<[u8]> for $name<L> {
            fn as_ref(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        impl<L: Level> TryFrom<&[u8]> for $name<L> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                bytes.try_into().map(Self).map_err(|_| $error)
            }
        }
    };
}

public_bytes! {
    /// A signature. Verification checks its encoding.
    Signature, SignatureBytes, Error::Signature
}

public_bytes! {
    /// A public key.
    VerifyingKey, PublicKeyBytes, Error::Key
}

impl<L: Level> Signature<L> {
    /// Room for a signature. It is all zeros, and is not valid.
    pub const EMPTY: Self = Self(L::SignatureBytes::ZERO);
}

impl<L: Level> SignatureEncoding for Signature<L> {
    type Repr = L::SignatureBytes;
}

impl<L: Level> VerifyingKey<L> {
    /// Verifies a signature of a message under a context.
    pub fn verify_in(
        &self,
        work: &mut VerifyingWorkspace<L>,
        message: &[u8],
        context: &[u8],
        signature: &Signature<L>,
    ) -> Result<(), Error> {
        call!(lithe_verify::<L>(
            [],
            [signature.as_ref(), message, context, self.as_ref()],
            work.words()
        ))
    }
}

impl<L: Level> Verifier<Signature<L>> for VerifyingKey<L> {
    fn verify(&self, message: &[u8], signature: &Signature<L>) -> signature::Result<()> {
        Ok(self.verify_in(&mut VerifyingWorkspace::new(), message, &[], signature)?)
    }
}
