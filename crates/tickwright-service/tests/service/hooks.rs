//! A game's own routes and decisions.

use std::error::Error;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::routing::{get, post};
use serde_json::{Value, json};
use tickwright_core::{Ending, Replay, Verdict};
use tickwright_service::{
    Caller, FinishedMatch, Hooks, NewBot, NewPlayer, NewRoom, Refusal, RoomInfo, Rooms,
};
use tickwright_toy::Toy;

use crate::harness::{Admission, Answer, LEAVE, Player, TestServer, log, request, until};

/// Admits members, and cannot record a match with one of its `unknown` names in it.
#[derive(Clone, Default)]
struct Club {
    unknown: Arc<Mutex<Vec<&'static str>>>,
    heard: Arc<Mutex<Vec<FinishedMatch>>>,
}

impl Hooks<Toy> for Club {
    fn routes(self: Arc<Self>, rooms: Rooms<Toy>) -> Router {
        let open = async move |tag: String| {
            let mut room = NewRoom::<Toy>::default();
            (room.tag, room.bots, room.settings.length) = (tag, vec![NewBot::new(0)], Some(5));
            Ok::<_, Refusal>(rooms.create(room).await?.code)
        };
        Router::new()
            .route("/club/rooms", post(open))
            .route("/healthz", get(async |caller: Caller| caller.address().to_string()))
    }

    async fn create(&self, _: &Caller, room: &mut NewRoom<Toy>) -> Result<(), Refusal> {
        if room.settings.panic_at.is_some() {
            return Err(Refusal::new("no mischief"));
        }
        room.settings.length = Some(7);
        Ok(())
    }

    async fn join(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        player: &mut NewPlayer<Toy>,
    ) -> Result<(), Refusal> {
        let member = caller.headers().get("member").ok_or(Refusal::new("members only"))?;
        let member = member.to_str().expect("a member's name is ASCII");
        if !room.tag.is_empty() && room.tag != member {
            return Err(Refusal::new("this room is reserved"));
        }
        player.name = Some(member.into());
        Ok(())
    }

    async fn finished(
        &self,
        finished: &FinishedMatch,
        _: &Rooms<Toy>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        if self.unknown.lock().unwrap().contains(&finished.players[0].name.as_str()) {
            return Err("who is that?".into());
        }
        self.heard.lock().unwrap().push(finished.clone());
        Ok(())
    }
}

impl Club {
    fn open(&self) -> TestServer<Toy> {
        TestServer::hooked(tempfile::tempdir().unwrap().into(), self.clone())
    }

    #[track_caller]
    fn await_names(&self, expected: &[&str]) {
        let names = || {
            Vec::from_iter(self.heard.lock().unwrap().iter().map(|it| it.players[0].name.clone()))
        };
        until("the hook has heard", || names().len() >= expected.len());
        assert_eq!(names(), expected);
    }
}

fn ask(server: &TestServer<Toy>, member: &str, path: &str, body: Value) -> Answer {
    let (line, header) = (format!("POST {path}"), format!("member: {member}"));
    request(server.address, &line, &[&header], &body.to_string())
}

fn seat(answer: &Answer) -> Admission {
    serde_json::from_value(answer.json()).unwrap()
}

fn play_alone(server: &TestServer<Toy>, member: &str) -> Admission {
    let room = seat(&ask(server, member, "/api/rooms", json!({ "seats": 1 })));
    server.player(&room).final_result();
    room
}

#[test]
fn a_games_routes_come_first_and_are_held_to_the_origin_check() {
    let server = Club::default().open();
    assert_eq!(server.get("/healthz").body, "127.0.0.1");
    assert_eq!(server.get("/readyz").body, "ready\n");
    request(server.address, "POST /club/rooms", &["origin: https://elsewhere.example"], "")
        .assert_problem(403, "wrong_origin", "another origin");
    request(server.address, "POST /club/rooms", &[], &"x".repeat(1025)).assert_problem(
        400,
        "invalid_request",
        "tag may be 1024 bytes",
    );
}

#[test]
fn a_hook_that_refuses_or_panics_opens_no_room_and_gives_no_seat() {
    let server = Club::default().open();
    server.post("/api/rooms", json!({})).assert_problem(403, "refused", "members only");
    ask(&server, "ada", "/api/rooms", json!({ "settings": { "panic_at": 1 } })).assert_problem(
        403,
        "refused",
        "no mischief",
    );
    ask(&server, "åsa", "/api/rooms", json!({})).assert_problem(500, "internal", "panicked");
    assert_eq!(server.metric("rooms"), [0]);

    let invitation = json!({ "code": seat(&ask(&server, "ada", "/api/rooms", json!({}))).code });
    server.post("/api/rooms/join", invitation.clone()).assert_problem(
        403,
        "refused",
        "members only",
    );
    assert_eq!(seat(&ask(&server, "bo", "/api/rooms/join", invitation)).seat, 1);
}

#[test]
fn a_room_opened_by_the_game_waits_empty_across_a_restart_and_its_result_comes_back() {
    let club = Club::default();
    let server = club.open();
    let code = request(server.address, "POST /club/rooms", &[], "ada").body;
    let server = TestServer::<Toy>::hooked(server.stop(), club.clone());
    // A room that a player made closes when they leave. The game's room outlasts it.
    server.wire(&seat(&ask(&server, "bo", "/api/rooms", json!({})))).admitted().send(LEAVE);
    server.await_counts(1, 0);

    ask(&server, "bo", "/api/rooms/join", json!({ "code": code }))
        .assert_problem(403, "refused", "reserved");
    let room = seat(&ask(&server, "ada", "/api/rooms/join", json!({ "code": code })));
    server.player(&room).final_result();
    club.await_names(&["ada"]);
    let FinishedMatch { id, tag, ending, players, replay, .. } =
        club.heard.lock().unwrap().remove(0);
    assert_eq!((id.room.to_string(), &*tag, ending), (room.id.clone(), "ada", Ending::Result));
    assert_eq!((players[0].bot, players[1].bot), (false, true));
    assert!(players.iter().all(|player| player.placing.is_some()));
    assert!(matches!(Replay::verify::<Toy>(replay).verdict, Verdict::Ok(Ending::Result, _)));
}

#[test]
fn a_match_that_the_hook_fails_on_is_offered_again_and_holds_up_no_other() {
    let club = Club::default();
    *club.unknown.lock().unwrap() = vec!["ada", "cy"];
    let server = club.open();
    let [first, ..] = ["ada", "bo", "cy"].map(|member| play_alone(&server, member));
    club.await_names(&["bo"]);
    assert_eq!(server.stored(&first.id).0["ticks"], 7);
    assert!(log().lines().any(|line| line.contains(&first.id) && line.contains("who is that?")));

    *club.unknown.lock().unwrap() = vec!["cy"];
    club.await_names(&["bo", "ada"]);
    play_alone(&server, "di");
    club.await_names(&["bo", "ada", "di"]);

    let data = server.stop();
    let later = Club::default();
    let _server = TestServer::<Toy>::hooked(data, later.clone());
    until("the hook hears what it had missed", || !later.heard.lock().unwrap().is_empty());
    assert_eq!(later.heard.lock().unwrap()[0].players[0].name, "cy");
}

/// Colour 1 is for administrators, and everyone who asks for 2 gets 3.
struct Wardrobe;

impl Hooks<Toy> for Wardrobe {
    async fn join(
        &self,
        caller: &Caller,
        _: &RoomInfo,
        player: &mut NewPlayer<Toy>,
    ) -> Result<(), Refusal> {
        caller.headers().get("host").ok_or(Refusal::new("there are no headers"))?;
        match player.options {
            1 if !caller.player()?.admin => return Err(Refusal::new("you do not own that colour")),
            2 => player.options = 3,
            _ => {}
        }
        Ok(())
    }
}

/// Asks for a rematch, and gives the colour that it is played in or why it is refused.
fn rematch_in(player: &mut Player<Toy>, colour: Option<u8>) -> Result<u8, String> {
    player.final_result();
    let last = player.client.room().unwrap().match_id.clone();
    player.client.rematch(colour).unwrap();
    let was_refused = player.client.room().unwrap().rematch_refusal.is_some();
    player.until("it is answered", |player| {
        let room = player.client.room().unwrap();
        room.match_id != last || (room.rematch_refusal.is_some() && !was_refused)
    });
    player.final_result();
    match player.client.room().unwrap().rematch_refusal.clone() {
        Some(why) => Err(why),
        None => Ok(player.state().unwrap().players[0].colour),
    }
}

#[test]
fn options_for_a_rematch_go_through_the_join_hook_after_a_restart_too() {
    let server = TestServer::<Toy>::hooked(tempfile::tempdir().unwrap().into(), Wardrobe);
    let alone = json!({ "seats": 1, "settings": { "length": 5 } });
    let (guest_seat, admin_seat) =
        (server.guest().create(alone.clone()), server.administrator().create(alone));
    let refused = Err("you do not own that colour".to_owned());

    let mut guest = server.player(&guest_seat);
    assert_eq!(rematch_in(&mut guest, Some(1)), refused);
    assert_eq!(rematch_in(&mut guest, None), Ok(0));
    assert_eq!(rematch_in(&mut guest, Some(2)), Ok(3));
    assert_eq!(rematch_in(&mut server.player(&admin_seat), Some(1)), Ok(1));

    let server = TestServer::<Toy>::hooked(server.stop(), Wardrobe);
    let mut guest = server.player(&guest_seat);
    assert_eq!(rematch_in(&mut guest, Some(1)), refused);
    assert_eq!(rematch_in(&mut guest, Some(4)), Ok(4));
}
