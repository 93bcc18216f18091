//! Rate limits, proxies and security headers.

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{Browser, PASSWORD, TestServer};

fn from(server: &TestServer<Toy>, address: &str) -> Browser {
    Browser { header: Some(format!("x-forwarded-for: {address}")), ..server.nobody() }
}

fn behind_a_proxy() -> TestServer<Toy> {
    TestServer::with(|config| config.trusted_proxies = vec!["127.0.0.0/8".into()])
}

#[test]
fn each_costly_route_has_a_limit_that_it_names_and_that_spares_other_addresses() {
    let server = behind_a_proxy();
    for ((line, burst, what), network) in [
        ("POST /api/auth/guest", 240, "new guests"),
        ("POST /api/auth/register", 120, "registrations"),
        ("POST /api/auth/login", 120, "passwords tried from"),
        ("POST /api/auth/forgot", 120, "mails asked for"),
        ("POST /api/rooms", 120, "rooms"),
    ]
    .into_iter()
    .zip(1..)
    {
        let ask = |host: u8, number: usize| {
            let body = match line.rsplit('/').next().unwrap() {
                "register" | "login" => {
                    json!({ "name": format!("{host}-{number}"), "password": PASSWORD })
                }
                "forgot" => json!({ "account": "Ada" }),
                _ => json!({}),
            };
            from(&server, &format!("192.0.2.{network}{host}")).ask(line, body)
        };
        let mut answers = (0..10 * burst).map(|number| (number, ask(0, number)));
        let (allowed, refusal) = answers.find(|(_, answer)| answer.status == 429).expect(line);
        refusal.assert_problem(429, "rate_limited", what);
        assert!(allowed >= burst && refusal.header("retry-after").is_some(), "{line}: {allowed}");
        assert_ne!(ask(1, 0).status, 429);
    }
}

#[test]
fn a_forwarded_header_fools_nobody() {
    let is_limited = |server: &TestServer<Toy>, suffix: &str| {
        let forge = |host| from(server, &format!("198.51.100.{host}{suffix}"));
        (0..130).any(|host| {
            forge(host).ask("POST /api/auth/forgot", json!({ "account": "" })).status == 429
        })
    };
    assert!(is_limited(&TestServer::start(), ""), "no proxy is trusted");
    assert!(is_limited(&behind_a_proxy(), ", 192.0.2.1"), "the client wrote the first entry");
    assert!(!is_limited(&behind_a_proxy(), ""));
    assert!(!is_limited(&TestServer::with(|config| config.host.rate_limit = false), ""));
}

#[test]
fn guesses_at_one_account_and_mails_to_one_address_are_limited_from_anywhere() {
    let server = behind_a_proxy();
    let ada = server.member("Ada");
    let change = json!({ "email": "ada@example.org", "password": PASSWORD });
    let mails = (0..6).map(|_| ada.ask("PUT /api/me/email", change.clone()).status);
    assert_eq!(Vec::from_iter(mails), [204, 204, 204, 204, 204, 429]);

    let guess = json!({ "name": "ADA", "password": "a guess" });
    let mut guesses = (0..250).map(|it| {
        from(&server, &format!("192.0.2.{it}")).ask("POST /api/auth/login", guess.clone())
    });
    guesses.find(|answer| answer.status != 401).unwrap().assert_problem(
        429,
        "rate_limited",
        "this account",
    );
}

#[test]
fn every_answer_has_the_security_headers() {
    let server = TestServer::<Toy>::with(|it| it.public_url = "https://game.example".parse().ok());
    for path in ["/", "/healthz", "/api/me", "/api/nothing"] {
        let answer = server.get(path);
        let policy = answer.header("content-security-policy").unwrap();
        assert!(
            policy.contains("script-src 'self' 'wasm-unsafe-eval';")
                && policy.contains("frame-ancestors")
        );
        let others = ["x-content-type-options", "referrer-policy", "strict-transport-security"];
        assert_eq!(
            others.map(|name| answer.header(name).unwrap()),
            ["nosniff", "same-origin", "max-age=31536000"]
        );
    }
    let server =
        server.reconfigured(|it| it.content_security_policy = Some("default-src *".into()));
    let answer = server.get("/");
    assert_eq!(answer.header("content-security-policy"), Some("default-src *"));
    assert_eq!(answer.header("strict-transport-security"), None);
}

#[test]
fn one_address_cannot_lock_an_owner_out_even_if_it_is_exempt() {
    let server = TestServer::<Toy>::with(|config| {
        config.trusted_proxies = vec!["127.0.0.0/8".into()];
        config.rate_limit_exempt = vec!["192.0.2.1".into()];
    });
    server.member("Ada");
    let guess = json!({ "name": "Ada", "password": "a guess" });
    for _ in 0..100 {
        from(&server, "192.0.2.1").ask("POST /api/auth/login", guess.clone());
    }
    server.login("Ada");
}
