use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use reqwest::{RequestBuilder, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tickwright_core::{Game, RulesId, Setup};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use url::Url;

use crate::cli::Failure;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// tungstenite fills its whole read buffer with zeros on every read.
const READ_BUFFER_BYTES: usize = 512;

pub(super) type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// The server's routes, as the page calls them.
pub(super) struct Api {
    http: reqwest::Client,
    url: Url,
    /// The nodes that the last seat named. They stand in for `url` while that does not answer.
    nodes: Mutex<Vec<String>>,
}

#[derive(Deserialize)]
pub(super) struct Admission {
    id: String,
    code: String,
    ticket: String,
    pub(super) nodes: Vec<String>,
}

#[derive(Debug)]
pub(super) enum ApiError {
    Unreachable(reqwest::Error),
    Answered(StatusCode, String),
}

impl Api {
    /// Checks that the server is there and runs the same rules.
    pub(super) async fn connect<G: Game>(url: Url) -> Result<Api, Failure> {
        let http = reqwest::Client::builder().no_proxy().timeout(TIME_LIMIT);
        let api =
            Api { http: http.pool_max_idle_per_host(8).build()?, url, nodes: Mutex::default() };
        let game: Value = call(api.http.get(format!("{}api/game", api.url)))
            .await
            .map_err(|error| Failure::new(format!("no game answers at {}: {error}", api.url)))?;
        let (theirs, ours) = (&game["rulesId"], RulesId::of::<G>());
        if theirs != ours.as_str() {
            return Err(Failure::new(format!(
                "the server runs the rules {theirs}, not \"{ours}\""
            )));
        }
        Ok(api)
    }

    /// Makes a public room and takes a seat for each player of `setup`.
    pub(super) async fn open_room<G: Game>(
        &self,
        setup: &Setup<G>,
    ) -> Result<Vec<Admission>, ApiError> {
        let mut seats: Vec<Admission> = Vec::new();
        for options in setup.seats.iter().flatten() {
            let (path, body) = match seats.first() {
                Some(first) => {
                    ("api/rooms/join", json!({ "code": first.code, "options": options }))
                }
                None => {
                    let (seats, settings) = (setup.seats.len(), &setup.settings);
                    (
                        "api/rooms",
                        json!({ "public": true, "seats": seats, "settings": settings, "options": options }),
                    )
                }
            };
            seats.push(self.take_seat(path, &body).await?);
        }
        Ok(seats)
    }

    async fn take_seat(&self, path: &str, body: &Value) -> Result<Admission, ApiError> {
        let mut answer =
            call::<Admission>(self.http.post(format!("{}{path}", self.url)).json(body)).await;
        let mut others = self.nodes().clone().into_iter();
        while matches!(&answer, Err(ApiError::Unreachable(error)) if error.is_connect())
            && let Some(node) = others.next()
        {
            answer = call(self.http.post(format!("{node}/{path}")).json(body)).await;
        }
        answer.inspect(|seat| self.nodes().clone_from(&seat.nodes))
    }

    fn nodes(&self) -> MutexGuard<'_, Vec<String>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn dial(
        &self,
        node: Option<&str>,
        seat: &Admission,
        query: &str,
    ) -> Option<Socket> {
        let authority =
            node.map_or(Some(self.url.authority()), |node| node.strip_prefix("http://"))?;
        let uri = format!("ws://{authority}/api/rooms/{}/socket?{query}", seat.id);
        let request = ClientRequestBuilder::new(uri.parse().ok()?)
            .with_sub_protocol("tickwright")
            .with_sub_protocol(format!("ticket.{}", seat.ticket));
        let config =
            WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
        let dialing = connect_async_with_config(request, Some(config), true);
        Some(tokio::time::timeout(TIME_LIMIT / 2, dialing).await.ok()?.ok()?.0)
    }
}

async fn call<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, ApiError> {
    let response = request.send().await.map_err(ApiError::Unreachable)?;
    let status = response.status();
    if status.is_success() {
        return response.json().await.map_err(ApiError::Unreachable);
    }
    let problem: Value = response.json().await.unwrap_or_default();
    Err(ApiError::Answered(status, problem["detail"].as_str().unwrap_or_default().into()))
}

impl ApiError {
    /// Whether a full or restarting server explains it. A restart can lose a room still filling.
    pub(super) fn is_passing(&self) -> bool {
        let ApiError::Answered(status, _) = self else { return true };
        matches!(status.as_u16(), 404 | 429 | 503)
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ApiError::Answered(status, detail) => write!(f, "{status}: {detail}"),
            ApiError::Unreachable(error) => {
                let causes =
                    std::iter::successors(Some(error as &dyn std::error::Error), |it| it.source());
                causes.last().map_or(Ok(()), |cause| write!(f, "{cause}"))
            }
        }
    }
}
