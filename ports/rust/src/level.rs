use core::fmt::Debug;

use zeroize::Zeroize;

use crate::ffi::Scheme;

/// An array of any length. No other crate can name this trait.
pub trait Array<T>:
    AsRef<[T]>
    + AsMut<[T]>
    + Clone
    + Debug
    + Eq
    + Send
    + Sync
    + Zeroize
    + 'static
    + for<'a> TryFrom<&'a [T]>
{
    const ZERO: Self;
}

macro_rules! array {
    ($($item:ty),*) => {$(
        impl<const N: usize> Array<$item> for [$item; N] {
            const ZERO: Self = [0; N];
        }
    )*};
}
array!(u8, u32);

/// What only this crate knows of a level.
pub trait Sealed {
    type SigningWork: Array<u32>;
    type VerifyingWork: Array<u32>;
    fn scheme() -> *const Scheme;
}

/// A parameter set of FIPS 204.
pub trait Level: Sealed + Clone + Debug + Eq {
    /// The bytes of a public key: `[u8; 1312]`, `[u8; 1952]` or `[u8; 2592]`.
    type PublicKeyBytes: Array<u8>;
    /// The bytes of an expanded secret key: `[u8; 2560]`, `[u8; 4032]` or `[u8; 4896]`.
    type SecretKeyBytes: Array<u8>;
    /// The bytes of a signature: `[u8; 2420]`, `[u8; 3309]` or `[u8; 4627]`.
    type SignatureBytes: Array<u8> + From<crate::Signature<Self>>;
}

const fn words(a: usize, b: usize) -> usize {
    (if a > b { a } else { b }).div_ceil(4)
}

macro_rules! level {
    ($name:ident, $title:literal, $scheme:ident, $pk:literal, $sk:literal, $sig:literal,
     $verify:literal, $sign:literal, $key:literal,) => {
        #[doc = $title]
        #[derive(Clone, Copy, Debug, Eq, PartialEq)]
        pub struct $name;

        impl Sealed for $name {
            type SigningWork = [u32; words($sign, $key)];
            type VerifyingWork = [u32; words($verify, 0)];

            fn scheme() -> *const Scheme {
                unsafe extern "C" {
                    static $scheme: Scheme;
                }
                &raw const $scheme
            }
        }

        impl Level for $name {
            type PublicKeyBytes = [u8; $pk];
            type SecretKeyBytes = [u8; $sk];
            type SignatureBytes = [u8; $sig];
        }

        impl From<crate::Signature<$name>> for [u8; $sig] {
            fn from(signature: crate::Signature<$name>) -> Self {
                *signature.as_bytes()
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/levels.rs"));
