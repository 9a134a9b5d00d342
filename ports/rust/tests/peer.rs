//! The crate against RustCrypto's `ml-dsa`, and its answers to bad input.

use core::mem::ManuallyDrop;

use getrandom::SysRng;
use lithe_mldsa::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
use lithe_mldsa::*;

const SEED: [u8; 32] = *b"a seed for tests, and no secret.";
const MESSAGE: &[u8] = b"a message";

macro_rules! with_the_peer {
    ($test:ident, $level:ident) => {
        #[test]
        fn $test() {
            let ours = SigningKey::<$level>::from_seed(&SEED);
            let theirs = ml_dsa::SigningKey::<ml_dsa::$level>::from_seed(&SEED.into());
            let (public, their_public) = (ours.verifying_key(), theirs.verifying_key());
            assert_eq!(public.as_ref(), &their_public.encode()[..]);
            assert_eq!(
                ours.sign(MESSAGE).to_bytes(),
                theirs.sign(MESSAGE).encode()[..]
            );

            let hedged = ours.try_sign_with_rng(&mut SysRng, MESSAGE).unwrap();
            assert_ne!(hedged, ours.sign(MESSAGE));
            their_public
                .verify(MESSAGE, &hedged.as_ref().try_into().unwrap())
                .unwrap();

            let (work, mut signature) = (&mut SigningWorkspace::new(), Signature::EMPTY);
            let (expanded, again) = ours.expand_in(work).unwrap();
            assert_eq!((&again, &expanded.verifying_key()), (&public, &public));
            expanded
                .sign_in(work, MESSAGE, b"boot", Some(&[7; 32]), &mut signature)
                .unwrap();
            let decoded = signature.as_ref().try_into().unwrap();
            assert!(their_public.verify_with_context(MESSAGE, b"boot", &decoded));

            let made = theirs
                .expanded_key()
                .sign_deterministic(b"", &[9; 255])
                .unwrap();
            let made = Signature::try_from(&made.encode()[..]).unwrap();
            let work = &mut VerifyingWorkspace::new();
            assert_eq!(public.verify_in(work, b"", &[9; 255], &made), Ok(()));
            assert_eq!(
                public.verify_in(work, b"", b"", &made),
                Err(Error::Signature)
            );
            assert!(public.verify(b"another message", &hedged).is_err());
        }
    };
}

with_the_peer!(level_44_agrees_with_the_peer, MlDsa44);
with_the_peer!(level_65_agrees_with_the_peer, MlDsa65);
with_the_peer!(level_87_agrees_with_the_peer, MlDsa87);

#[test]
fn bad_input_is_named() {
    let key = SigningKey::<MlDsa44>::from_seed(&SEED);
    let (work, mut signature) = (&mut SigningWorkspace::new(), key.sign(MESSAGE));
    let blank = VerifyingKey::<MlDsa44>::from_ref(&[0xFF; 1312]);
    let verdict = blank.verify_in(&mut VerifyingWorkspace::new(), MESSAGE, b"", &signature);
    assert_eq!(verdict, Err(Error::Key));

    assert_eq!(
        key.sign_in(work, MESSAGE, &[0; 256], None, &mut signature),
        Err(Error::Context)
    );
    assert_eq!(signature, Signature::EMPTY);
    assert_eq!(
        Signature::<MlDsa44>::try_from(&[0; 2421][..]),
        Err(Error::Signature)
    );
    assert_eq!(
        VerifyingKey::<MlDsa44>::try_from(&[1; 1311][..]),
        Err(Error::Key)
    );

    let mut bytes = *key.expand_in(work).unwrap().0.as_bytes();
    let whole = ExpandedSigningKey::from_bytes_in(work, &bytes).unwrap();
    assert_eq!(whole.sign(MESSAGE), key.sign(MESSAGE));
    bytes[2559] ^= 1;
    assert_eq!(
        ExpandedSigningKey::from_bytes_in(work, &bytes).err(),
        Some(Error::Key)
    );
}

#[test]
fn new_keys_differ_and_do_not_print() {
    let [one, other] = [(); 2].map(|()| SigningKey::<MlDsa44>::generate(&mut SysRng).unwrap());
    assert_ne!(one.as_seed(), other.as_seed());
    assert_eq!(format!("{one:?}"), "SigningKey { .. }");
}

fn is_zero<T>(value: &T) -> bool {
    // SAFETY: The types that are passed hold only arrays of integers, and so have no padding.
    let bytes = unsafe {
        core::slice::from_raw_parts(core::ptr::from_ref(value).cast::<u8>(), size_of::<T>())
    };
    bytes.iter().all(|&byte| byte == 0)
}

fn assert_wiped_by_drop<T>(value: T) {
    let mut value = ManuallyDrop::new(value);
    assert!(!is_zero(&value));
    // SAFETY: It is dropped once, and is then read only as bytes.
    unsafe { ManuallyDrop::drop(&mut value) };
    assert!(is_zero(&value));
}

#[test]
fn no_secret_outlives_its_key() {
    let (key, mut work) = (
        SigningKey::<MlDsa65>::from_seed(&SEED),
        SigningWorkspace::new(),
    );
    let mut signature = Signature::EMPTY;
    key.sign_in(&mut work, MESSAGE, b"", None, &mut signature)
        .unwrap();
    assert_wiped_by_drop(key.expand_in(&mut work).unwrap().0);
    assert_wiped_by_drop(key);
    assert!(is_zero(&work));
}
