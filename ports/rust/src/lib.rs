#![doc = include_str!("../README.md")]
#![no_std]

mod error;
mod ffi;
mod level;
mod public;
mod secret;
mod workspace;

pub use error::Error;
pub use level::{Level, MlDsa44, MlDsa65, MlDsa87};
pub use public::{Signature, VerifyingKey};
pub use secret::{ExpandedSigningKey, SigningKey};
pub use signature;
pub use workspace::{SigningWorkspace, VerifyingWorkspace};
