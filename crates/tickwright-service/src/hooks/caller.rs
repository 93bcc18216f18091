use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};

use crate::Refusal;
use crate::accounts::{Session, not_signed_in};
use crate::problem::Problem;
use crate::service::Service;
use crate::store::Kind;

/// Whoever sent a request. A route can take one as an argument.
#[derive(Clone)]
pub struct Caller {
    headers: HeaderMap,
    address: IpAddr,
    /// An error for a bearer token that is no good here. It may be one of the game's own.
    session: Result<Option<Session>, Problem>,
}

/// A player who is signed in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SignedIn {
    /// The engine's id for them, which comes back with their results.
    pub id: String,
    /// Text from a user.
    pub name: String,
    /// The game's own id for them, if its [`identify`](crate::Hooks::identify) hook gave one.
    pub account: Option<String>,
    /// Whether only a cookie says who they are.
    pub guest: bool,
    /// Whether they are an administrator.
    pub admin: bool,
}

/// Someone whom the game's own accounts know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identity {
    /// The game's id for them, of 1 to 256 bytes, which never changes and which no player sees.
    pub account: String,
    /// Shown to the others; 32 characters are kept.
    pub name: String,
}

impl Identity {
    /// The player `account`, who is shown as `name`.
    pub fn new(account: impl Into<String>, name: impl Into<String>) -> Identity {
        Identity { account: account.into(), name: name.into() }
    }
}

impl Caller {
    /// The request's headers, cookies among them.
    pub fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    /// The client's address: the other end of the connection, or whom a trusted proxy speaks for.
    pub fn address(&self) -> IpAddr {
        self.address
    }

    /// Who is signed in. The refusal is a 401, on which a page renews its token and asks again.
    pub fn player(&self) -> Result<SignedIn, Refusal> {
        let player = self.signed_in().map_err(Refusal)?.player.clone();
        let (guest, admin) = (player.kind == Kind::Guest, player.admin);
        Ok(SignedIn { id: player.id, name: player.name, account: player.account, guest, admin })
    }

    /// For a route that anyone may use: a token that is no good is still refused.
    pub(crate) fn session(&self) -> Result<Option<&Session>, Problem> {
        self.session.as_ref().map(Option::as_ref).map_err(Problem::clone)
    }

    pub(crate) fn signed_in(&self) -> Result<&Session, Problem> {
        self.session()?.ok_or_else(not_signed_in)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, Refusal> {
        let (Some(ConnectInfo::<SocketAddr>(peer)), Some(service)) =
            (parts.extensions.get(), parts.extensions.get::<Arc<Service>>())
        else {
            return Err(Refusal::new("the request did not come through the game's server"));
        };
        let session = match Session::of(service, &parts.headers).await {
            Err(fault) if fault.status() != StatusCode::UNAUTHORIZED => return Err(Refusal(fault)),
            session => session,
        };
        let address = service.proxies.client(peer.ip(), &parts.headers);
        Ok(Caller { headers: parts.headers.clone(), address, session })
    }
}

/// Leaves out the headers, which hold tokens.
impl fmt::Debug for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Caller");
        fields
            .field("address", &self.address)
            .field("player", &self.player().ok())
            .finish_non_exhaustive()
    }
}
