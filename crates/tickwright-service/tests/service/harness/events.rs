//! The events socket, as a page has it.

use std::net::SocketAddr;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::Message;

use super::{PATIENCE, Wire};

pub(crate) struct Events(pub(crate) Wire);

impl Events {
    /// Opens it, and reads the `sync` that comes first.
    #[track_caller]
    pub(crate) fn open(address: SocketAddr, token: &str) -> Events {
        let mut events = Events(Wire::to(address, "/api/events", &format!(", token.{token}"), &[]));
        assert_eq!(events.next(), Some(json!({ "type": "sync" })));
        events
    }

    pub(crate) fn watch_queue(&mut self) {
        self.0.0.send(Message::text(r#"{"type":"watch_queue","on":true}"#)).unwrap();
    }

    /// The next event, or `None` once the socket has closed.
    pub(crate) fn next(&mut self) -> Option<Value> {
        loop {
            match self.0.0.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(Message::Ping(_)) => {}
                _ => return None,
            }
        }
    }

    /// Reads up to the first event of this type that is `wanted`, and gives it.
    #[track_caller]
    pub(crate) fn find(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let event = self.next().expect("the socket stays open");
            if event["type"] == kind && wanted(&event) {
                return event;
            }
            assert!(start.elapsed() < PATIENCE, "no such {kind} came");
        }
    }

    #[track_caller]
    pub(crate) fn await_any(&mut self, kind: &str) -> Value {
        self.find(kind, |_| true)
    }
}
