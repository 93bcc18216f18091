//! Requests to a server, or to another node of its cluster.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::{HeaderMap, Request, header};
use hyper_util::client::legacy::{self, Client};
use hyper_util::rt::TokioExecutor;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use url::Url;

use crate::Error;
use crate::connector::{Connector, Tcp};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// With a connection for each of thousands of rooms, a program would be too busy to use them before
/// the server closed them as idle.
const MAX_REQUESTS_AT_ONCE: usize = 256;

type AnyError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) struct Http {
    /// The server's address, which does not end in a slash.
    pub(crate) url: String,
    pub(crate) connector: Connector,
    client: Client<Tcp, String>,
    requests: Semaphore,
    /// The nodes that the server named last. They are tried when `url` cannot be reached.
    nodes: Mutex<Vec<String>>,
}

/// A request, which may be sent to any node.
pub(crate) struct Call<'a> {
    pub(crate) method: &'a str,
    pub(crate) path: &'a str,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Option<&'a Value>,
}

impl Http {
    pub(crate) fn new(url: &str, ca_pem: Option<&str>) -> Result<Http, Error> {
        let parsed = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let not_web = || Error::Config(format!("{url:?} is not an http or https address"));
        let url = parsed.ok_or_else(not_web)?;
        let connector = Connector::new(&url, ca_pem)?;
        let client = Client::builder(TokioExecutor::new())
            .pool_max_idle_per_host(MAX_REQUESTS_AT_ONCE)
            .build(connector.tcp.clone());
        Ok(Http {
            url: url.as_str().trim_end_matches('/').into(),
            connector,
            client,
            requests: Semaphore::new(MAX_REQUESTS_AT_ONCE),
            nodes: Mutex::default(),
        })
    }

    /// Sends `call` to the server's address, or if that cannot be reached to each other node in turn.
    pub(crate) async fn send<T: DeserializeOwned>(&self, call: &Call<'_>) -> Result<T, Error> {
        let mut result = self.send_to(&self.url, call).await;
        let mut others = self.nodes().clone().into_iter();
        while let Err(Error::Unreachable(_)) = result
            && let Some(node) = others.next()
        {
            result = self.send_to(&node, call).await;
        }
        result
    }

    pub(crate) fn nodes(&self) -> MutexGuard<'_, Vec<String>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn send_to<T: DeserializeOwned>(&self, node: &str, call: &Call<'_>) -> Result<T, Error> {
        let url = format!("{node}/{}", call.path.trim_start_matches('/'));
        let mut request = Request::builder().method(call.method).uri(url);
        for (name, value) in &call.headers {
            request = request.header(name, value);
        }
        if call.body.is_some() {
            request = request.header(header::CONTENT_TYPE, "application/json");
        }
        let request = request.body(call.body.map(Value::to_string).unwrap_or_default());
        let request = request.map_err(|error| Error::Config(error.to_string()))?;
        let exchange = async {
            let _turn = self.requests.acquire().await?;
            let (head, body) = self.client.request(request).await?.into_parts();
            Ok((head.status, Limited::new(body, MAX_ANSWER_BYTES).collect().await?.to_bytes()))
        };
        let exchanged = timeout(REQUEST_TIMEOUT, exchange).await;
        let (status, answer) =
            exchanged.unwrap_or_else(|late| Err(late.into())).map_err(failure)?;
        if status.is_success() {
            let json = if answer.is_empty() { b"null" } else { &answer[..] };
            return serde_json::from_slice(json).map_err(|error| failure(error.into()));
        }
        let problem: Value = serde_json::from_slice(&answer).unwrap_or_default();
        let text = |name: &str| problem[name].as_str().unwrap_or_default().to_owned();
        Err(Error::Refused { status: status.as_u16(), code: text("code"), detail: text("detail") })
    }
}

/// Names the root cause of `error`, as the errors around it say little.
fn failure(error: AnyError) -> Error {
    let mut cause: &dyn std::error::Error = error.as_ref();
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    if error.downcast_ref().is_some_and(legacy::Error::is_connect) {
        Error::Unreachable(cause.to_string())
    } else {
        Error::NoAnswer(cause.to_string())
    }
}
