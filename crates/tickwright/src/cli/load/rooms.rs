//! Opening rooms through the routes that a page uses.

use serde_json::json;
use tickwright_core::{Game, Setup};
use tickwright_native::{Api, Error, ReservedSeat};

/// Makes a public room and takes a seat for each player of `setup`, as a new guest if it `signs_in`.
pub(super) async fn open_room<G: Game>(
    api: &Api<G>,
    setup: &Setup<G>,
    signs_in: bool,
) -> Result<Vec<ReservedSeat>, Error> {
    let mut seats: Vec<ReservedSeat> = Vec::new();
    for options in setup.seats.iter().flatten() {
        let player = if signs_in { api.sign_in_as_guest().await? } else { api.clone() };
        let seat = match seats.first() {
            Some(first) => player.join_room(&first.code, options).await?,
            None => {
                let request = json!({
                    "public": true,
                    "seats": setup.seats.len(),
                    "settings": setup.settings,
                    "options": options,
                });
                player.create_room(&request).await?
            }
        };
        seats.push(seat);
    }
    Ok(seats)
}

/// Whether a full or restarting server explains `error`. That includes a 404, as a restart can lose
/// a room that is still filling.
pub(super) fn is_transient(error: &Error) -> bool {
    match error {
        Error::Refused { status, .. } => matches!(status, 404 | 429 | 503),
        _ => true,
    }
}
