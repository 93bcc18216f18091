//! A game that has accounts of its own.

use std::error::Error;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::routing::get;
use serde_json::json;
use tickwright_service::{
    Caller, FinishedMatch, Hooks, Identity, NewPlayer, Refusal, RoomInfo, Rooms,
};
use tickwright_toy::Toy;

use crate::harness::{Browser, PASSWORD, TestServer, until};

#[derive(Clone, Default)]
struct Studio(Arc<Mutex<Vec<Option<String>>>>);

impl Hooks<Toy> for Studio {
    fn passwords(&self) -> bool {
        false
    }

    fn routes(self: Arc<Self>, _: Rooms<Toy>) -> Router {
        let greet = async |caller: Caller| {
            caller.player().ok().and_then(|it| it.account).unwrap_or_default()
        };
        Router::new().route("/studio/account", get(greet))
    }

    async fn identify(&self, caller: &Caller) -> Result<Option<Identity>, Refusal> {
        match caller.headers().get("badge").map(|badge| badge.to_str().unwrap()) {
            Some("down") => Err(Refusal::unavailable("the studio is down")),
            Some("lost") => Err(Refusal::new("that badge is lost")),
            badge => Ok(badge
                .and_then(|it| it.split_once(' '))
                .map(|(id, name)| Identity::new(id, name))),
        }
    }

    async fn join(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        _: &mut NewPlayer<Toy>,
    ) -> Result<(), Refusal> {
        let is_guest = caller.player().ok().is_none_or(|player| player.guest);
        if is_guest && room.id.is_none() {
            Err(Refusal::new("ranked play is for members"))
        } else {
            Ok(())
        }
    }

    async fn finished(
        &self,
        it: &FinishedMatch,
        _: &Rooms<Toy>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.0.lock().unwrap().push(it.players[0].account.clone());
        Ok(())
    }
}

fn wearing(browser: &Browser, badge: &str) -> Browser {
    Browser { header: Some(format!("badge: {badge}")), ..browser.clone() }
}

#[test]
fn one_click_signs_in_as_the_studios_account_which_only_the_game_sees() {
    let studio = Studio::default();
    let server = TestServer::<Toy>::hooked(tempfile::tempdir().unwrap().into(), studio.clone());
    let sign_in = |badge| wearing(&server.nobody(), badge).after("guest", json!({}));
    let (ada, renamed, namesake) =
        (sign_in("card-7 Ada"), sign_in("card-7 Ada L"), sign_in("card-8 Ada L"));
    assert!(ada.id == renamed.id && ada.id != namesake.id);
    assert_eq!(ada.get("/studio/account").body, "card-7");
    Browser { token: Some("the studio's own".into()), ..ada.clone() }
        .get("/studio/account")
        .assert_status(200);

    let seat = ada.create(json!({ "seats": 1, "settings": { "length": 3 } }));
    assert_eq!(server.player(&seat).final_result().names, ["Ada L"]);
    until("the hook hears", || *studio.0.lock().unwrap() == [Some("card-7".into())]);
    let shown = ["/api/me", "/api/me/matches", &format!("/api/players/{}", ada.id)];
    assert!(shown.iter().all(|path| !ada.get(path).json().to_string().contains("card-7")));

    assert_eq!(server.get("/api/auth/methods").json(), json!({ "passwords": false }));
    for route in ["/api/auth/register", "/api/auth/login"] {
        server.post(route, json!({ "name": "Bo", "password": PASSWORD })).assert_problem(
            403,
            "forbidden",
            "its own",
        );
    }
    server.guest().call("POST /api/queue").assert_problem(403, "refused", "for members");
    ada.call("POST /api/queue").assert_status(200);
    wearing(&ada, &format!("{} Al", "7".repeat(257))).call("POST /api/auth/guest").assert_problem(
        400,
        "invalid_request",
        "256",
    );
}

#[test]
fn a_refresh_follows_the_studio_out_but_not_while_it_is_merely_down() {
    let server = TestServer::<Toy>::hooked(tempfile::tempdir().unwrap().into(), Studio::default());
    for (badge, refresh, me) in
        [("7 Ada", 200, 200), ("down", 503, 200), ("lost", 401, 401), ("8 Bo", 401, 401)]
    {
        let ada = wearing(&server.nobody(), "7 Ada").after("guest", json!({}));
        wearing(&ada, badge).call("POST /api/auth/refresh").assert_status(refresh);
        ada.get("/api/me").assert_status(me);
    }
}
