//! Jetsam's server and commands.

fn main() -> std::process::ExitCode {
    tickwright::App::<jetsam::Jetsam>::new(tickwright::assets!()).run()
}
