use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HeaderName};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tickwright_core::{Game, RulesId, Seat};
use tickwright_net::{Client, Feed, Transport};
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::http::{Call, Http};
use crate::socket::RoomAddress;
use crate::{Connection, Error};

/// Asks for a refresh token in the answer and not in a cookie, and later presents it.
const REFRESH_HEADER: HeaderName = HeaderName::from_static("tickwright-refresh");

/// A server of the game `G`, as one player reaches it. Clones share their connections and their
/// sign-in, which is refreshed as it is used.
///
/// Every request can fail with [`Error::Unreachable`], [`Error::NoAnswer`] or [`Error::Refused`].
pub struct Api<G> {
    http: Arc<Http>,
    sign_in: Option<Arc<Mutex<SignIn>>>,
    game: PhantomData<fn() -> G>,
}

/// A seat that is kept for this player. It is the `seat` of a queue's ticket too.
#[derive(Clone, Deserialize)]
#[non_exhaustive]
pub struct ReservedSeat {
    /// The room's id.
    pub id: String,
    /// The code with which others join the room.
    pub code: String,
    /// The seat's number.
    pub seat: Seat,
    ticket: String,
    nodes: Vec<String>,
}

/// The server's answer to a sign-in or a refresh.
#[derive(Deserialize)]
struct Grant {
    access_token: String,
    refresh_token: String,
    expires_in: u32,
}

struct SignIn {
    grant: Grant,
    refresh_at: Instant,
}

impl<G: Game> Api<G> {
    /// Reaches the server at `url`, such as `http://127.0.0.1:8080`, with nobody signed in.
    ///
    /// # Errors
    ///
    /// - [`Error::Config`] if `url` is not a web address, or is https without the feature `tls`.
    /// - [`Error::OtherRules`] if the server's rules are not those of `G`.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        Api::check(Http::new(url, None)?).await
    }

    /// Connects as [`connect`](Api::connect) does, trusting the certificates in `ca_pem` besides the
    /// system's.
    ///
    /// # Errors
    ///
    /// As for [`connect`](Api::connect), and [`Error::Config`] if `ca_pem` holds no certificate.
    pub async fn connect_trusting(url: &str, ca_pem: &str) -> Result<Self, Error> {
        Api::check(Http::new(url, Some(ca_pem))?).await
    }

    /// Gives the same server, as a new guest reaches it.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if this address has made too many guests, or the game allows none.
    pub async fn sign_in_as_guest(&self) -> Result<Self, Error> {
        self.signed_in_by("/api/auth/guest", None).await
    }

    /// Gives the same server, as the account `name` reaches it.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the name or the password is wrong, or the account is banned.
    pub async fn sign_in(&self, name: &str, password: &str) -> Result<Self, Error> {
        let credentials = json!({ "name": name, "password": password });
        self.signed_in_by("/api/auth/login", Some(&credentials)).await
    }

    /// Makes a room and takes its first seat. `request` is the body of `POST /api/rooms`, such as
    /// `json!({ "seats": 2 })`.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the game refuses the request, or the server is full.
    pub async fn create_room(&self, request: &Value) -> Result<ReservedSeat, Error> {
        self.take_seat("/api/rooms", request).await
    }

    /// Takes a seat in the room that has this `code`.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if there is no such room, it is full, or the game refuses `options`.
    pub async fn join_room(&self, code: &str, options: &G::Options) -> Result<ReservedSeat, Error> {
        self.take_seat("/api/rooms/join", &json!({ "code": code, "options": options })).await
    }

    /// Calls any route, such as `"POST"` and `"/api/queue"`, and reads the answer as JSON. An empty
    /// answer reads as `null`.
    ///
    /// # Errors
    ///
    /// [`Error::NoAnswer`] also if the answer is not a `T`, or is over 16 MiB.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, Error> {
        let mut headers = HeaderMap::new();
        if let Some(sign_in) = &self.sign_in {
            let mut sign_in = sign_in.lock().await;
            if Instant::now() >= sign_in.refresh_at {
                let token = &sign_in.grant.refresh_token;
                *sign_in = self.ask_for_grant("/api/auth/refresh", token, None).await?;
            }
            headers = header(AUTHORIZATION, &format!("Bearer {}", sign_in.grant.access_token))?;
        }
        self.http.send(&Call { method, path, headers, body }).await
    }

    /// Makes a connection that plays `seat`. It dials when it is first updated.
    pub fn enter(&self, seat: &ReservedSeat, feed: Feed, transport: Transport) -> Connection<G> {
        let mut client = Client::new(feed);
        client.set_nodes(&seat.nodes);
        let room = RoomAddress { id: seat.id.clone(), ticket: Some(seat.ticket.clone()) };
        Connection::new(self.http.clone(), room, client, transport)
    }

    /// Makes a connection that watches the room with this `id`.
    pub fn watch(&self, id: &str, transport: Transport) -> Connection<G> {
        let room = RoomAddress { id: id.into(), ticket: None };
        Connection::new(self.http.clone(), room, Client::new(Feed::Snapshots), transport)
    }

    async fn check(http: Http) -> Result<Self, Error> {
        let api = Api { http: Arc::new(http), sign_in: None, game: PhantomData };
        let game: Value = api.call("GET", "/api/game", None).await?;
        let theirs = game["rulesId"].as_str().unwrap_or_default().to_owned();
        let ours = RulesId::of::<G>().to_string();
        if theirs == ours { Ok(api) } else { Err(Error::OtherRules { theirs, ours }) }
    }

    async fn signed_in_by(&self, path: &str, body: Option<&Value>) -> Result<Self, Error> {
        let sign_in = self.ask_for_grant(path, "none", body).await?;
        Ok(Api { sign_in: Some(Arc::new(Mutex::new(sign_in))), ..self.clone() })
    }

    async fn ask_for_grant(
        &self,
        path: &str,
        refresh_token: &str,
        body: Option<&Value>,
    ) -> Result<SignIn, Error> {
        let asked_at = Instant::now();
        let headers = header(REFRESH_HEADER, refresh_token)?;
        let grant: Grant = self.http.send(&Call { method: "POST", path, headers, body }).await?;
        let refresh_at = asked_at + Duration::from_secs(grant.expires_in.into()) / 2;
        Ok(SignIn { grant, refresh_at })
    }

    async fn take_seat(&self, path: &str, body: &Value) -> Result<ReservedSeat, Error> {
        let seat: ReservedSeat = self.call("POST", path, Some(body)).await?;
        self.http.nodes().clone_from(&seat.nodes);
        Ok(seat)
    }
}

impl<G> Clone for Api<G> {
    fn clone(&self) -> Self {
        Api { http: self.http.clone(), sign_in: self.sign_in.clone(), game: PhantomData }
    }
}

fn header(name: HeaderName, token: &str) -> Result<HeaderMap, Error> {
    let not_text = |_| Error::NoAnswer("the server gave a token that no header can hold".into());
    Ok(HeaderMap::from_iter([(name, token.parse().map_err(not_text)?)]))
}
