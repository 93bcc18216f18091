//! Errors, origins, and where metrics are served.

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{TestServer, Wire, log, request};

#[test]
fn errors_are_problems_that_name_the_cause() {
    let server = TestServer::<Toy>::start();
    for (line, body, status, code, cause) in [
        ("GET /api/nothing", "", 404, "not_found", "nothing at this path"),
        ("DELETE /api/rooms", "", 405, "method_not_allowed", "DELETE"),
        ("POST /metrics", "", 405, "method_not_allowed", "POST"),
        ("POST /api/rooms", "{", 400, "invalid_request", "line 1"),
        ("POST /api/rooms", "{} {}", 400, "invalid_request", "trailing"),
        ("POST /api/rooms/join", "", 400, "invalid_request", "code"),
        ("GET /api/rooms?limit=0", "", 400, "invalid_request", "limit"),
        ("GET /api/rooms?limit=many", "", 400, "invalid_request", "limit"),
        ("GET /api/rooms?after=x", "", 400, "invalid_request", "after"),
        ("GET /api/rooms/0123456789abcdef/socket", "", 400, "invalid_request", "WebSocket"),
    ] {
        request(server.address, line, &[], body).assert_problem(status, code, cause);
    }
}

#[test]
fn only_our_own_pages_may_write_or_open_a_socket() {
    let server = TestServer::<Toy>::with(|it| it.public_url = "https://game.example".parse().ok());
    let socket = format!("GET /api/rooms/{}/socket", server.create(json!({})).id);
    let ask = |origin: &str| {
        let origin = format!("origin: {origin}");
        let upgrade = [&Wire::HANDSHAKE[..], &[origin.as_str()]].concat();
        [
            request(server.address, "POST /api/rooms", &[&origin], ""),
            request(server.address, &socket, &upgrade, ""),
        ]
    };
    for ours in ["https://game.example", &format!("http://{}", server.address)] {
        assert_eq!(ask(ours).map(|answer| answer.status), [201, 101]);
    }
    for other in ["null", "http://game.example", "https://game.example.test", "http://127.0.0.1:1"]
    {
        ask(other).iter().for_each(|answer| answer.assert_problem(403, "wrong_origin", "origin"));
    }
    assert_eq!(request(server.address, "GET /api/rooms", &["origin: null"], "").status, 200);
}

#[test]
fn metrics_leave_the_main_address_once_it_is_public() {
    assert!(TestServer::<Toy>::start().get("/metrics").body.contains("tickwright_rooms"));

    let server = TestServer::<Toy>::with(|config| {
        config.public_url = "https://game.example".parse().ok();
        config.metrics_listen = Some(config.listen);
    });
    server.get("/metrics").assert_problem(404, "not_found", "nothing");
    // No other test asks for this address, so the line is this server's.
    let log = log();
    let address = log.lines().find_map(|line| line.split_once("serving metrics address="));
    let address = address.unwrap().1.parse().unwrap();
    assert!(request(address, "GET /metrics", &[], "").body.contains("tickwright_rooms"));
    request(address, "GET /api/rooms", &[], "").assert_problem(404, "not_found", "only /metrics");
}
