//! A client that keeps an access token and a refresh cookie, as a page does.

use std::net::SocketAddr;

use serde_json::{Value, json};
use tickwright_core::Game;

use super::http::send;
use super::{Admission, Answer, Events, TestServer, until};

pub(crate) const PASSWORD: &str = "correct horse";

#[derive(Clone)]
pub(crate) struct Browser {
    pub(crate) address: SocketAddr,
    pub(crate) id: String,
    pub(crate) token: Option<String>,
    pub(crate) cookie: Option<String>,
    pub(crate) header: Option<String>,
}

impl<G: Game> TestServer<G> {
    pub(crate) fn nobody(&self) -> Browser {
        Browser {
            address: self.address,
            id: String::new(),
            token: None,
            cookie: None,
            header: None,
        }
    }

    #[track_caller]
    pub(crate) fn guest(&self) -> Browser {
        self.nobody().after("guest", json!({}))
    }

    #[track_caller]
    pub(crate) fn member(&self, name: &str) -> Browser {
        self.nobody().after("register", json!({ "name": name, "password": PASSWORD }))
    }

    #[track_caller]
    pub(crate) fn login(&self, name: &str) -> Browser {
        self.nobody().after("login", json!({ "name": name, "password": PASSWORD }))
    }

    #[track_caller]
    pub(crate) fn administrator(&self) -> Browser {
        let browser = self.member("Root");
        self.set_admin("root", true).unwrap();
        browser
    }
}

impl Browser {
    /// `line` is a method and a path.
    pub(crate) fn ask(&self, line: &str, body: Value) -> Answer {
        self.send(line, body.to_string().as_bytes())
    }

    pub(crate) fn call(&self, line: &str) -> Answer {
        self.send(line, b"")
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.call(&format!("GET {path}"))
    }

    pub(crate) fn send(&self, line: &str, body: &[u8]) -> Answer {
        let token = self.token.as_ref().map(|token| format!("authorization: Bearer {token}"));
        let cookie = self.cookie.as_ref().map(|cookie| format!("cookie: theme=dark; {cookie}"));
        let headers = [&token, &cookie, &self.header];
        send(
            self.address,
            line,
            &Vec::from_iter(headers.into_iter().flatten().map(|it| &**it)),
            body,
        )
    }

    /// The same browser after a call to `/api/auth/ROUTE` that gives it tokens.
    #[track_caller]
    pub(crate) fn after(&self, route: &str, body: Value) -> Browser {
        let answer = self.ask(&format!("POST /api/auth/{route}"), body);
        let (grant, cookie) = (answer.json(), answer.header("set-cookie").unwrap());
        Browser {
            id: grant["player"]["id"].as_str().unwrap().into(),
            token: grant["access_token"].as_str().map(String::from),
            cookie: cookie.split(';').next().map(String::from),
            ..self.clone()
        }
    }

    #[track_caller]
    pub(crate) fn refreshed(&self) -> Browser {
        self.after("refresh", json!({}))
    }

    /// What `/api/me` and then a refresh answer.
    pub(crate) fn standing(&self) -> [u16; 2] {
        [self.get("/api/me").status, self.call("POST /api/auth/refresh").status]
    }

    #[track_caller]
    pub(crate) fn create(&self, room: Value) -> Admission {
        serde_json::from_value(self.ask("POST /api/rooms", room).json()).unwrap()
    }

    /// Takes over its account's seat in a room.
    #[track_caller]
    pub(crate) fn resume(&self, room: &str) -> Admission {
        serde_json::from_value(self.call(&format!("POST /api/me/seats/{room}")).json()).unwrap()
    }

    #[track_caller]
    pub(crate) fn events(&self) -> Events {
        Events::open(self.address, self.token.as_ref().unwrap())
    }

    /// Says something, and gives the message.
    #[track_caller]
    pub(crate) fn say(&self, channel: &str, text: &str) -> Value {
        self.ask(&format!("POST /api/chat/{channel}"), json!({ "text": text })).json()
    }

    /// Waits in the queue, which it has joined, until it has a seat.
    #[track_caller]
    pub(crate) fn await_seat(&self) -> Admission {
        until("a match is made", || !self.get("/api/queue").json()["seat"].is_null());
        serde_json::from_value(self.get("/api/queue").json()["seat"].take()).unwrap()
    }
}
