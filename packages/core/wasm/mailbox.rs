//! Carries what a call's own arguments and result cannot: one text, either way, and two numbers.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ptr;

use tickwright_core::InputTape;

thread_local! {
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static NUMBERS: [Cell<f64>; 2] = const { [const { Cell::new(0.0) }; 2] };
}

/// Takes the text that JavaScript left.
#[cfg(feature = "input")]
pub(crate) fn take() -> Vec<u8> {
    TEXT.take()
}

/// Leaves a text for JavaScript.
pub(crate) fn put(text: impl Into<Vec<u8>>) {
    TEXT.set(text.into());
}

pub(crate) fn put_numbers(numbers: &[f64]) {
    NUMBERS.with(|slots| {
        for (slot, &number) in slots.iter().zip(numbers) {
            slot.set(number);
        }
    });
}

/// Turns an error into `None`, and leaves its message for JavaScript to throw.
pub(crate) fn explain<T>(result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|error| put(error.to_string())).ok()
}

/// Makes room for JavaScript to write a text of this length.
#[unsafe(no_mangle)]
extern "C" fn mailbox_reserve(length: f64) -> *mut u8 {
    if length > InputTape::MAX_BYTES as f64 {
        put(format!("the input is larger than the limit of {} MiB", InputTape::MAX_BYTES >> 20));
        return ptr::null_mut();
    }
    put(vec![0; length as usize]);
    mailbox_start()
}

#[unsafe(no_mangle)]
extern "C" fn mailbox_start() -> *mut u8 {
    TEXT.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn mailbox_length() -> usize {
    TEXT.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn mailbox_number(index: usize) -> f64 {
    NUMBERS.with(|slots| slots[index].get())
}
