//! Builds one crate's `rules.js` and `rules.wasm` with no page, for tests that run in JavaScript.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [crate_dir, out_dir, features @ ..] = arguments.as_slice() else {
        eprintln!("usage: wasm CRATE_DIR OUT_DIR [FEATURE...]");
        return ExitCode::from(2);
    };
    let features: Vec<&str> = features.iter().map(String::as_str).collect();
    match tickwright_build::build_wasm(Path::new(crate_dir), &features, Path::new(out_dir)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
