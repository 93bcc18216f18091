//! The native client, against a real server.

use std::time::Duration;

use serde_json::{Value, json};
use tickwright_native::{Api, Client, CloseReason, Connection, Error, Feed, Transport};
use tickwright_toy::{Pad, Toy};

use crate::harness::{Certificates, PASSWORD, PATIENCE, Quick, TestServer};

fn run<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { tokio::time::timeout(PATIENCE, work).await.unwrap() })
}

async fn until(connection: &mut Connection<Toy>, done: impl Fn(&Client<Toy>) -> bool) {
    while !done(connection.client()) {
        connection.update().await.unwrap();
    }
}

fn is_on_webtransport(client: &Client<Toy>) -> bool {
    client.stats().transport == Transport::WebTransport && client.confirmed().is_some()
}

#[test]
fn a_member_plays_over_tls_and_webtransport_is_watched_and_is_told_of_a_sign_out() {
    let certificates = Certificates::new();
    let server = TestServer::<Toy>::with(|config| {
        config.tls_cert = Some(certificates.path("server.pem"));
        config.tls_key = Some(certificates.path("server.key"));
    });
    let url = format!("https://{}", server.address);
    let ca_pem = std::fs::read_to_string(certificates.path("ca.pem")).unwrap();
    run(async {
        assert!(matches!(Api::<Toy>::connect(&url).await, Err(Error::Unreachable(_))));
        let api = Api::<Toy>::connect_trusting(&url, &format!("\u{feff}{ca_pem}")).await.unwrap();
        let guest = api.sign_in_as_guest().await.unwrap();
        let seat = guest.create_room(&json!({ "bots": [{ "level": 0 }] })).await.unwrap();
        let mut player = guest.enter(&seat, Feed::Inputs, Transport::WebTransport);
        until(&mut player, is_on_webtransport).await;

        // Both halves of a tap are sent, though nothing here draws frames.
        player.client_mut().hold(Pad { tag: true, ..Pad::default() });
        player.client_mut().hold(Pad::default());
        until(&mut player, |it| {
            it.confirmed().unwrap().1.players[usize::from(seat.seat.0)].tags_pressed == 1
        })
        .await;
        until(&mut player, |it| it.stats().inputs == 2).await;

        let mut spectator = api.watch(&seat.id, Transport::WebTransport);
        tokio::select! {
            () = until(&mut spectator, is_on_webtransport) => {}
            () = until(&mut player, |_| false) => {}
        }

        guest.call::<()>("POST", "/api/auth/logout", None).await.unwrap();
        let closed = loop {
            if let Err(Error::Closed(closed)) = player.update().await {
                break closed;
            }
        };
        assert_eq!(closed.reason, CloseReason::SignedOut);
    });
}

#[test]
fn a_sign_in_outlives_its_access_token() {
    let server = TestServer::<Toy>::with(|it| it.access_token_lifetime = Duration::from_secs(2));
    server.member("Ada");
    run(async {
        let api = Api::<Toy>::connect(&format!("http://{}", server.address)).await.unwrap();
        let ada = api.sign_in("Ada", PASSWORD).await.unwrap();
        tokio::time::sleep(Duration::from_millis(3100)).await;
        let me: Value = ada.call("GET", "/api/me", None).await.unwrap();
        assert_eq!(me["name"], "Ada");
    });
}

#[test]
fn each_failure_names_its_cause() {
    let server = TestServer::<Toy>::start();
    let url = format!("http://{}", server.address);
    run(async {
        let api = Api::<Toy>::connect(&url).await.unwrap();
        let Err(Error::Refused { status, code, .. }) = api.join_room("nope", &0).await else {
            panic!()
        };
        assert_eq!((status, code.as_str()), (404, "no_such_room"));
        assert!(matches!(Api::<Quick>::connect(&url).await, Err(Error::OtherRules { .. })));
        let refusal = |result: Result<Api<Toy>, Error>| result.err().unwrap().to_string();
        assert!(refusal(Api::connect("localhost:80").await).contains("not an http or https"));
        assert!(refusal(Api::connect_trusting(&url, "text").await).contains("no certificate"));
    });
}
