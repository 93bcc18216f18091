//! The packed bodies of `Room` and `Players` records, as version 1 of the journal has them.
//!
//! A packed value has no names, so the order of these fields and variants is the format, and none
//! of it may change. These types hold only numbers, text and each other, and nothing else uses
//! them. So a field that is added to any other type changes no bytes.

use serde::{Deserialize, Serialize};
use tickwright_core::internal::{WireError, pack, unpack};

use super::{Participant, SavedPresence, SavedRoom, SavedSeat};
use crate::TicketHash;

const ALWAYS_PACKS: &str = "it holds only integers and text";

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    rules: String,
    epoch: u32,
    label: String,
    rematch: bool,
    settings: Vec<u8>,
    seats: Vec<StoredSeat>,
}

#[derive(Serialize, Deserialize)]
enum StoredSeat {
    Nobody,
    Bot {
        level: u8,
        options: Vec<u8>,
    },
    Human {
        ticket: [u8; 32],
        name: Option<String>,
        account: Option<String>,
        options: Vec<u8>,
        presence: StoredPresence,
    },
}

#[derive(Serialize, Deserialize)]
enum StoredPresence {
    Expected,
    Seated,
    Left,
}

#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    name: String,
    account: Option<String>,
    bot: bool,
}

/// Appends the body of a `Room` record.
pub(super) fn put_room(out: &mut Vec<u8>, room: &SavedRoom) {
    let stored = StoredRoom {
        rules: room.rules.to_string(),
        epoch: room.epoch,
        label: room.label.clone(),
        rematch: room.rematch,
        settings: room.settings.clone(),
        seats: room.seats.iter().cloned().map(StoredSeat::from).collect(),
    };
    pack(&stored, out).expect(ALWAYS_PACKS);
}

/// Reads the body of a `Room` record.
pub(super) fn read_room(body: &[u8]) -> Result<SavedRoom, WireError> {
    let stored: StoredRoom = unpack(body).map_err(|_| WireError::Invalid("room"))?;
    Ok(SavedRoom {
        rules: stored.rules.try_into().map_err(|_| WireError::Invalid("rules id"))?,
        epoch: stored.epoch,
        label: stored.label,
        rematch: stored.rematch,
        settings: stored.settings,
        seats: stored.seats.into_iter().map(SavedSeat::from).collect(),
    })
}

/// Appends the body of a `Players` record.
pub(super) fn put_players(out: &mut Vec<u8>, players: &[Option<Participant>]) {
    let stored: Vec<_> = players.iter().cloned().map(|it| it.map(StoredPlayer::from)).collect();
    pack(&stored, out).expect(ALWAYS_PACKS);
}

/// Reads the body of a `Players` record.
pub(super) fn read_players(body: &[u8]) -> Result<Vec<Option<Participant>>, WireError> {
    let stored: Vec<Option<StoredPlayer>> =
        unpack(body).map_err(|_| WireError::Invalid("list of players"))?;
    Ok(stored.into_iter().map(|it| it.map(Participant::from)).collect())
}

impl From<SavedSeat> for StoredSeat {
    fn from(seat: SavedSeat) -> StoredSeat {
        match seat {
            SavedSeat::Nobody => StoredSeat::Nobody,
            SavedSeat::Bot { level, options } => StoredSeat::Bot { level, options },
            SavedSeat::Human { ticket, name, account, options, presence } => {
                let presence = match presence {
                    SavedPresence::Expected => StoredPresence::Expected,
                    SavedPresence::Seated => StoredPresence::Seated,
                    SavedPresence::Left => StoredPresence::Left,
                };
                StoredSeat::Human { ticket: ticket.0, name, account, options, presence }
            }
        }
    }
}

impl From<StoredSeat> for SavedSeat {
    fn from(seat: StoredSeat) -> SavedSeat {
        match seat {
            StoredSeat::Nobody => SavedSeat::Nobody,
            StoredSeat::Bot { level, options } => SavedSeat::Bot { level, options },
            StoredSeat::Human { ticket, name, account, options, presence } => {
                let presence = match presence {
                    StoredPresence::Expected => SavedPresence::Expected,
                    StoredPresence::Seated => SavedPresence::Seated,
                    StoredPresence::Left => SavedPresence::Left,
                };
                SavedSeat::Human { ticket: TicketHash(ticket), name, account, options, presence }
            }
        }
    }
}

impl From<Participant> for StoredPlayer {
    fn from(player: Participant) -> StoredPlayer {
        StoredPlayer { name: player.name, account: player.account, bot: player.bot }
    }
}

impl From<StoredPlayer> for Participant {
    fn from(player: StoredPlayer) -> Participant {
        Participant { name: player.name, account: player.account, bot: player.bot }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Each byte is a zigzag number: twice the value that it stands for.

    #[test]
    fn a_room_with_every_kind_of_seat_has_fixed_bytes() {
        let human = |presence| SavedSeat::Human {
            ticket: TicketHash([1; 32]),
            name: Some("1".into()),
            account: None,
            options: vec![5],
            presence,
        };
        let room = SavedRoom {
            rules: String::from("0").try_into().unwrap(),
            epoch: 7,
            label: String::new(),
            rematch: true,
            settings: vec![3],
            seats: vec![
                SavedSeat::Nobody,
                SavedSeat::Bot { level: 2, options: vec![4] },
                human(SavedPresence::Expected),
                human(SavedPresence::Seated),
                human(SavedPresence::Left),
            ],
        };
        let mut expected = vec![2, 96, 14, 0, 2, 2, 6, 10, 0, 2, 4, 2, 8];
        for presence in [0, 2, 4] {
            expected.push(4);
            expected.extend([2; 32]);
            expected.extend([2, 2, 98, 0, 2, 10, presence]);
        }

        let mut bytes = Vec::new();
        put_room(&mut bytes, &room);
        assert_eq!(bytes, expected);
        assert_eq!(read_room(&bytes), Ok(room));
    }

    #[test]
    fn a_list_of_players_has_fixed_bytes() {
        let player = Participant { name: "1".into(), account: Some("2".into()), bot: false };
        let players = vec![None, Some(player)];

        let mut bytes = Vec::new();
        put_players(&mut bytes, &players);
        assert_eq!(bytes, [4, 0, 2, 2, 98, 2, 2, 100, 0]);
        assert_eq!(read_players(&bytes), Ok(players));
    }
}
