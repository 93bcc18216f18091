//! The stepper, input buffer and tapes of `tickwright-core`, exported for `@tickwright/core`.
//!
//! The package runs several instances of this module (`instance.ts` says why) and wasm-bindgen's
//! glue serves only one, so the exports are plain C functions. An object is a `Box` that JavaScript
//! holds by address. A refusal returns `false` or null and leaves its reason in the mailbox.

#![expect(unsafe_code, reason = "exports are unmangled, and the allocator is wrapped")]

mod heap;
#[cfg(feature = "input")]
mod input;
mod mailbox;
mod stepper;
#[cfg(feature = "input")]
mod tape;
