//! Plays one match of Overtime with no browser, as a guest.
//!
//! `cargo run --example bot -- URL [CODE]` joins the room that has that invitation code. With no
//! code it makes a room, and fights the server's own bot.

use std::time::Duration;

use overtime_rules::Overtime;
use serde_json::json;
use tickwright::Game;
use tickwright::native::{Api, Error, Feed, Transport};

/// Plays the match, and says how it ended.
pub(crate) async fn play(url: &str, code: Option<&str>) -> Result<String, Error> {
    let api = Api::<Overtime>::connect(url).await?.sign_in_as_guest().await?;
    let reserved = match code {
        Some(code) => api.join_room(code, &Default::default()).await?,
        None => {
            let settings = json!({ "roundSeconds": 15, "roundsToWin": 1 });
            api.create_room(&json!({ "bots": [{ "level": 0 }], "settings": settings })).await?
        }
    };
    let mut connection = api.enter(&reserved, Feed::Inputs, Transport::Auto);
    let mut bot = Overtime::bot(2, 1).expect("Overtime has three levels of bot");
    let mut frames = tokio::time::interval(Duration::from_secs(1) / Overtime::TICK_RATE);

    let result = loop {
        tokio::select! {
            updated = connection.update() => updated?,
            _ = frames.tick() => {
                // A native game would draw the frame here, and hold what its player holds.
                let client = connection.client_mut();
                if let Some(frame) = client.frame() {
                    client.hold(bot.play(&frame.view, reserved.seat));
                }
            }
        }
        let result = connection.client().room().and_then(|room| room.result.as_ref());
        if let Some(result) = result.filter(|result| result.stored) {
            break result.clone();
        }
    };
    connection.leave().await;
    let verdict = if result.winners.contains(&reserved.seat) { "won" } else { "did not win" };
    Ok(format!("The bot {verdict} in room {}.", reserved.id))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), String> {
    let mut arguments = std::env::args().skip(1);
    let url = arguments.next().ok_or("give the server's address, and perhaps a room's code")?;
    let ending = play(&url, arguments.next().as_deref()).await;
    println!("{}", ending.map_err(|error| error.to_string())?);
    Ok(())
}
