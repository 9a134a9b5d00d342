//! Secret keys, as seeds and expanded.

use core::fmt;
use core::marker::PhantomData;

use signature::rand_core::TryCryptoRng;
use signature::{Keypair, RandomizedSigner, Signer};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use crate::ffi::call;
use crate::level::Array;
use crate::{Error, Level, Signature, SigningWorkspace, VerifyingKey};

/// A secret key as its 32-byte seed, which is the safest form to store.
#[derive(Clone)]
pub struct SigningKey<L: Level>([u8; 32], PhantomData<L>);

/// A secret key as FIPS 204 encodes it. It is larger than a seed, and signs faster.
#[derive(Clone)]
pub struct ExpandedSigningKey<L: Level>(L::SecretKeyBytes);

impl<L: Level> SigningKey<L> {
    /// A new key.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut key = Self::from_seed(&[0; 32]);
        rng.try_fill_bytes(&mut key.0)?;
        Ok(key)
    }

    /// The key of a seed, which must be secret and random.
    pub const fn from_seed(seed: &[u8; 32]) -> Self {
        Self(*seed, PhantomData)
    }

    /// The seed, to store.
    pub const fn as_seed(&self) -> &[u8; 32] {
        &self.0
    }

    /// Both keys of the seed.
    pub fn expand_in(
        &self,
        work: &mut SigningWorkspace<L>,
    ) -> Result<(ExpandedSigningKey<L>, VerifyingKey<L>), Error> {
        let mut secret = ExpandedSigningKey::<L>(Array::ZERO);
        let mut public = VerifyingKey::<L>(Array::ZERO);
        call!(lithe_keygen::<L>(
            [public.0.as_mut(), secret.0.as_mut()],
            [&self.0],
            work.words()
        ))?;
        // A move would leave the key's bytes behind in this frame, where a drop wipes them.
        Ok((secret.clone(), public))
    }
}

impl<L: Level> ExpandedSigningKey<L> {
    /// Takes the bytes of FIPS 204, and checks that their parts agree.
    pub fn from_bytes_in(
        work: &mut SigningWorkspace<L>,
        bytes: &L::SecretKeyBytes,
    ) -> Result<Self, Error> {
        call!(lithe_check_secret_key::<L>(
            [],
            [bytes.as_ref()],
            work.words()
        ))?;
        Ok(Self(bytes.clone()))
    }

    /// The bytes of FIPS 204.
    pub const fn as_bytes(&self) -> &L::SecretKeyBytes {
        &self.0
    }
}

macro_rules! secret_key {
    ($name:ident, $sign:ident, $public:ident) => {
        impl<L: Level> $name<L> {
            /// The public key.
            pub fn verifying_key_in(
                &self,
                work: &mut SigningWorkspace<L>,
            ) -> Result<VerifyingKey<L>, Error> {
                let mut public = VerifyingKey::<L>(Array::ZERO);
                call!($public::<L>(
                    [public.0.as_mut()],
                    [self.0.as_ref()],
                    work.words()
                ))?;
                Ok(public)
            }

            /// Signs a message under a context. 32 fresh random bytes give a hedged signature,
            /// which FIPS 204 recommends, and `None` gives a deterministic one. After an error,
            /// `signature` is all zeros.
            pub fn sign_in(
                &self,
                work: &mut SigningWorkspace<L>,
                message: &[u8],
                context: &[u8],
                random: Option<&[u8; 32]>,
                signature: &mut Signature<L>,
            ) -> Result<(), Error> {
                let random = random.map_or(&[][..], |bytes| bytes);
                call!($sign::<L>(
                    [signature.0.as_mut()],
                    [message, context, self.0.as_ref(), random],
                    work.words()
                ))
            }

            fn sign_on_stack(
                &self,
                message: &[u8],
                random: Option<&[u8; 32]>,
            ) -> signature::Result<Signature<L>> {
                let mut signature = Signature::EMPTY;
                self.sign_in(
                    &mut SigningWorkspace::new(),
                    message,
                    &[],
                    random,
                    &mut signature,
                )?;
                Ok(signature)
            }
        }

        /// Deterministic, with an empty context.
        impl<L: Level> Signer<Signature<L>> for $name<L> {
            fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<L>> {
                self.sign_on_stack(message, None)
            }
        }

        /// Hedged, with an empty context.
        impl<L: Level> RandomizedSigner<Signature<L>> for $name<L> {
            fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> signature::Result<Signature<L>> {
                let mut random = Zeroizing::new([0; 32]);
                rng.try_fill_bytes(&mut *random)
                    .map_err(|_| signature::Error::new())?;
                self.sign_on_stack(message, Some(&random))
            }
        }

        /// It panics only if the key was damaged in memory after it was made.
        impl<L: Level> Keypair for $name<L> {
            type VerifyingKey = VerifyingKey<L>;

            fn verifying_key(&self) -> VerifyingKey<L> {
                self.verifying_key_in(&mut SigningWorkspace::new())
                    .expect("the key was checked")
            }
        }

        impl<L: Level> Drop for $name<L> {
            fn drop(&mut self) {
                self.0.zeroize();
            }
        }

        impl<L: Level> ZeroizeOnDrop for $name<L> {}

        impl<L: Level> fmt::Debug for $name<L> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

secret_key!(SigningKey, lithe_sign_seed, lithe_public_from_seed);
secret_key!(ExpandedSigningKey, lithe_sign, lithe_public_from_secret);
