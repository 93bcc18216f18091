//! The server, and the commands that test and inspect the game.

use released_starter::Rink;

fn main() -> std::process::ExitCode {
    tickwright::App::<Rink>::new(tickwright::assets!()).run()
}
