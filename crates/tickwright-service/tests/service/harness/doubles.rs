//! A game of two teams, and the server code of a club that plays it.

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tickwright_core::{Bot, Context, Game, Outcome, Seat, Setup};
use tickwright_service::axum::extract::Path;
use tickwright_service::axum::routing::post;
use tickwright_service::axum::{Json, Router};
use tickwright_service::{
    Caller, ChatMessage, FinishedMatch, Hooks, NewPlayer, NewRoom, Queue, Refusal, RoomInfo, Rooms,
};
use tickwright_toy::Pad;

use super::{Answer, Browser, TestServer};

/// The side whose bids add up to most wins.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Doubles {
    /// Each seat's side and bid.
    seats: Vec<(u8, i32)>,
    ticks_left: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    teams: u8,
    ticks: u32,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { teams: 2, ticks: 30 }
    }
}

impl Game for Doubles {
    const NAME: &'static str = "doubles";
    const VERSION: u32 = 1;
    const SEATS: RangeInclusive<u8> = 2..=4;

    type Controls = Pad;
    type Settings = Rules;
    type Options = i32;
    type Command = ();
    type Event = ();

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        let entry = |seat| (setup.team(seat).unwrap_or(seat.0), *setup.options(seat).unwrap());
        let seats = Seat::all(setup.seats.len()).map(entry).collect();
        Doubles { seats, ticks_left: setup.settings.ticks }
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {
        self.ticks_left -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let total = |side| self.seats.iter().filter(|it| it.0 == side).map(|it| it.1).sum::<i32>();
        (self.ticks_left == 0).then(|| Outcome::by_score(self.seats.iter().map(|it| total(it.0))))
    }

    /// A bid of 13 gives too many, and one of 14 a panic.
    fn figures(&self, seat: Seat) -> Vec<(&'static str, i32)> {
        let (_, bid) = self.seats[seat.index()];
        assert_ne!(bid, 14, "told to panic");
        vec![("bid", bid); if bid == 13 { 9 } else { 1 }]
    }

    fn teams(rules: &Rules) -> u8 {
        rules.teams
    }

    fn check_settings(rules: &Rules) -> Result<(), String> {
        if rules.ticks == 0 { Err("a match takes a tick".into()) } else { Ok(()) }
    }

    fn bot(level: u8, _: u64) -> Option<Box<dyn Bot<Self>>> {
        (level == 0).then(|| Box::new(|_: &Doubles, _| Pad::default()) as _)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Purse {
    coins: u32,
    /// Each lets its owner bid 100 more.
    stars: i32,
    note: String,
}

/// It pays winners 10 coins, and sells stars for 10.
#[derive(Clone, Default)]
pub(crate) struct Club {
    /// How many more times `finished` fails, each time after it has paid.
    pub(crate) failures: Arc<AtomicUsize>,
    pub(crate) is_silent: bool,
}

impl Hooks<Doubles> for Club {
    fn queues(&self) -> Vec<Queue<Doubles>> {
        let singles = Rules { teams: 0, ..Rules::default() };
        let long = Rules { ticks: 480, ..Rules::default() };
        vec![
            Queue::new("doubles", Rules::default(), 4..=4),
            Queue::new("singles", singles, 2..=2),
            Queue::new("long", long, 4..=4),
        ]
    }

    fn has_chat(&self) -> bool {
        !self.is_silent
    }

    fn routes(self: Arc<Self>, rooms: Rooms<Doubles>) -> Router {
        let buy = async |caller: Caller| {
            let buy = |purse: &mut Purse| {
                purse.coins = purse.coins.checked_sub(10).ok_or(Refusal::new("too poor"))?;
                purse.stars += 1;
                Ok(())
            };
            caller.saved_data()?.update(buy).await.map(drop)
        };
        let set = async |caller: Caller, body: String| {
            let new: Purse = serde_json::from_str(&body).unwrap();
            let replace = |purse: &mut Purse| {
                *purse = Purse { note: new.note.repeat(2), ..new };
                Ok(())
            };
            caller.saved_data()?.update(replace).await.map(drop)
        };
        let cup = async move |Path(ladder): Path<String>| {
            let mut room = NewRoom::default();
            room.ladder = Some(ladder);
            rooms.create(room).await.map(|invitation| Json(invitation.code))
        };
        Router::new()
            .route("/buy", post(buy))
            .route("/set", post(set))
            .route("/cup/{ladder}", post(cup))
    }

    /// In a cup, an odd bid plays for team 1.
    async fn join(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        player: &mut NewPlayer<Doubles>,
    ) -> Result<(), Refusal> {
        if player.options > 100 * (1 + caller.saved_data()?.read::<Purse>().await?.stars) {
            return Err(Refusal::new("that bid needs a star"));
        }
        if room.queue.is_some() {
            player.team = Some((player.options % 2) as u8);
        }
        Ok(())
    }

    async fn chat(&self, _: &Caller, message: &mut ChatMessage) -> Result<(), Refusal> {
        if message.text.contains("spam") {
            return Err(Refusal::new("no advertising"));
        }
        message.text = message.text.replace("darn", "****");
        Ok(())
    }

    async fn finished(
        &self,
        finished: &FinishedMatch,
        rooms: &Rooms<Doubles>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        let winners = finished.players.iter().filter(|seat| finished.winners.contains(&seat.seat));
        for player in winners.filter_map(|seat| seat.player.as_ref()) {
            let pay = |purse: &mut Purse| {
                purse.coins += 10;
                Ok(())
            };
            rooms.saved_data(player).update_once(finished.id, pay).await?;
        }
        match self.failures.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)) {
            Ok(_) => Err("told to fail".into()),
            Err(_) => Ok(()),
        }
    }
}

pub(crate) fn club() -> TestServer<Doubles> {
    TestServer::hooked(tempfile::tempdir().unwrap().into(), Club::default())
}

pub(crate) fn join_queue(player: &Browser, queue: &str, bid: i32) -> Answer {
    player.ask("POST /api/queue", json!({ "queue": queue, "options": bid }))
}

/// Makes a party that the first leads, and gives its code.
#[track_caller]
pub(crate) fn party_of(members: &[&Browser]) -> String {
    let code = members[0].call("POST /api/party").json()["code"].take();
    for member in &members[1..] {
        member.ask("POST /api/party/join", json!({ "code": code })).assert_status(200);
    }
    code.as_str().unwrap().into()
}
