use core::ffi::c_int;
use core::fmt;

use crate::ffi;

/// Why a call failed.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The signature is not valid, or has the wrong length.
    Signature,
    /// The key is blank or damaged, or has the wrong length.
    Key,
    /// The context is longer than 255 bytes.
    Context,
    /// The library's own checks failed, which points to a fault in the hardware.
    Fault,
}

impl Error {
    pub(crate) fn check(status: c_int) -> Result<(), Self> {
        match status {
            ffi::OK => Ok(()),
            ffi::ERR_SIGNATURE => Err(Self::Signature),
            ffi::ERR_KEY => Err(Self::Key),
            ffi::ERR_CONTEXT => Err(Self::Context),
            _ => Err(Self::Fault),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Signature => "the signature is not valid",
            Self::Key => "the key is damaged or belongs to another level",
            Self::Context => "the context is longer than 255 bytes",
            Self::Fault => "a check of the result failed",
        })
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    fn from(_: Error) -> Self {
        Self::new()
    }
}
