use std::time::Duration;

use wasm_bindgen::JsError;

/// What a `poll` returns to JavaScript: JSON, or nothing if there is no news.
pub(crate) type Polled = Result<Option<String>, JsError>;

/// Exports a generic type as a class. Each method is written once, and becomes a method of a trait
/// that erases the game, of that trait's one implementation, and of the class that wraps it.
macro_rules! bind {
    (
        $class:ident($erased:ident) for $generic:ty;
        $($js:ident = fn $name:ident($this:ident $(, $arg:ident: $type:ty)*) $(-> $out:ty)? $body:block)*
    ) => {
        #[wasm_bindgen]
        pub struct $class(pub(crate) Box<dyn $erased>);

        pub(crate) trait $erased {
            $(fn $name(&mut self $(, $arg: $type)*) $(-> $out)?;)*
        }

        impl<G: tickwright_core::Game> $erased for $generic {
            $(fn $name(&mut self $(, $arg: $type)*) $(-> $out)? {
                let $this = self;
                $body
            })*
        }

        #[wasm_bindgen]
        impl $class {
            $(#[wasm_bindgen(js_name = $js)]
            pub fn $name(&mut self $(, $arg: $type)*) $(-> $out)? {
                self.0.$name($($arg),*)
            })*
        }
    };
}

pub(crate) use bind;

pub(crate) fn time(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}
