//! The server of the benchmark's large room. It is built beside Overtime's, with the same engine.

mod rules;

fn main() -> std::process::ExitCode {
    tickwright::App::<rules::Crowd>::new(Default::default()).run()
}
