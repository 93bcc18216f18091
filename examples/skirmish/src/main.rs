//! The server, and the commands that test and inspect the game.

mod arcade;

fn main() -> std::process::ExitCode {
    let seconds = std::env::var("RANKED_SECONDS").unwrap_or("120".into());
    let ranked_seconds = seconds.parse().expect("RANKED_SECONDS must be a number");
    let app = tickwright::App::<skirmish::Skirmish>::new(tickwright::assets!());
    app.hooks(arcade::Arcade(ranked_seconds)).run()
}
