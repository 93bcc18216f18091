//! Builds the rules for the browser, and the page in `web`.

fn main() {
    tickwright_build::Build::new().reloading().run();
}
