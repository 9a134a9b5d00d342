//! The functions of lithe.h that the crate calls. Each checks every length that it is given.

use core::ffi::{c_int, c_void};

#[repr(C)]
pub struct Scheme {
    _private: [u8; 0],
}

pub const OK: c_int = 0;
pub const ERR_SIGNATURE: c_int = -1;
pub const ERR_KEY: c_int = -3;
pub const ERR_CONTEXT: c_int = -6;

macro_rules! declare {
    ($name:ident($($buffer:ident: $pointer:ty, $length:ident),*)) => {
        unsafe extern "C" {
            pub fn $name(
                scheme: *const Scheme,
                $($buffer: $pointer, $length: usize,)*
                work: *mut c_void,
                work_len: usize,
            ) -> c_int;
        }
    };
}

type In = *const u8;
type Out = *mut u8;

declare!(lithe_keygen(pk: Out, pk_len, sk: Out, sk_len, seed: In, seed_len));
declare!(lithe_public_from_seed(pk: Out, pk_len, seed: In, seed_len));
declare!(lithe_public_from_secret(pk: Out, pk_len, sk: In, sk_len));
declare!(lithe_check_secret_key(sk: In, sk_len));
declare!(lithe_sign(sig: Out, sig_len, msg: In, msg_len, ctx: In, ctx_len, sk: In, sk_len, rnd: In, rnd_len));
declare!(lithe_sign_seed(sig: Out, sig_len, msg: In, msg_len, ctx: In, ctx_len, seed: In, seed_len, rnd: In, rnd_len));
declare!(lithe_verify(sig: In, sig_len, msg: In, msg_len, ctx: In, ctx_len, pk: In, pk_len));

/// Calls a function at a level, with its outputs, its inputs and its workspace as slices.
macro_rules! call {
    ($name:ident::<$level:ty>([$($out:expr),*], [$($in:expr),*], $work:expr)) => {
        $crate::ffi::call!(@bind $name, $level, $work, [], [$($out),*], [$($in),*])
    };
    (@bind $name:ident, $level:ty, $work:expr, [$($word:expr),*], [$first:expr $(, $out:expr)*], $in:tt) => {{
        let out: &mut [u8] = $first;
        let length = out.len();
        $crate::ffi::call!(@bind $name, $level, $work, [$($word,)* out.as_mut_ptr(), length], [$($out),*], $in)
    }};
    (@bind $name:ident, $level:ty, $work:expr, [$($word:expr),*], [], [$first:expr $(, $in:expr)*]) => {{
        let input: &[u8] = $first;
        $crate::ffi::call!(@bind $name, $level, $work, [$($word,)* input.as_ptr(), input.len()], [], [$($in),*])
    }};
    (@bind $name:ident, $level:ty, $work:expr, [$($word:expr),*], [], []) => {{
        let work: &mut [u32] = $work;
        let bytes = size_of_val(work);
        // SAFETY: Each pointer has its slice's length. The borrows keep the inputs still, and keep
        // the outputs and the workspace apart from all else. The library retains no pointer.
        let status = unsafe {
            $crate::ffi::$name(<$level>::scheme(), $($word,)* work.as_mut_ptr().cast(), bytes)
        };
        $crate::Error::check(status)
    }};
}
pub(crate) use call;
