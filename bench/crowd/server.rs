//! The server of the benchmark's large room.

mod rules;

fn main() -> std::process::ExitCode {
    tickwright::App::<rules::Crowd>::new(Default::default()).run()
}
