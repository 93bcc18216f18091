//! Overtime's server and commands.

fn main() -> std::process::ExitCode {
    tickwright::App::<overtime_rules::Overtime>::new(tickwright::assets!()).run()
}
