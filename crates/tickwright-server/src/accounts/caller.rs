//! Who is asking, as the game's own code sees them.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use serde_json::Value;

use super::saved_data::{AllSavedData, SavedData};
use super::session::{Authentication, Authenticator, Session, not_from_this_server, signed_out};
use crate::model::{Error, Handshake, JoinRequest, Refusal, SeatOwner};
use crate::store::AccountKind;

/// Whoever sent a request. Hooks are given one, and a game's route can take one as an argument.
///
/// ```
/// # use tickwright_server::{Caller, Refusal};
/// async fn greet(caller: Caller) -> Result<String, Refusal> {
///     let player = caller.player()?;
///     Ok(format!("Hello, {}", player.name))
/// }
/// ```
#[derive(Clone)]
pub struct Caller {
    headers: HeaderMap,
    address: IpAddr,
    authentication: Authentication,
    saved_data: AllSavedData,
}

/// A player who is signed in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SignedIn {
    /// The engine's id for them, which comes back with their results.
    pub id: String,
    /// Their name, which is text from a user.
    pub name: String,
    /// The game's own id for them, if its [`identify`](crate::Hooks::identify) hook gave one.
    pub account: Option<String>,
    /// Whether only their browser knows who they are.
    pub guest: bool,
    /// Whether they are an administrator, and have signed in on the game's own page.
    pub admin: bool,
}

/// Someone whom the game's own accounts know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identity {
    /// The game's id for them, of 1 to 256 bytes, which never changes and which no player sees.
    pub account: String,
    /// The name that the others are shown; 32 characters are kept.
    pub name: String,
}

impl Identity {
    /// The player `account`, who is shown as `name`.
    pub fn new(account: impl Into<String>, name: impl Into<String>) -> Identity {
        Identity { account: account.into(), name: name.into() }
    }
}

impl Caller {
    /// The request's headers. They have its cookies, unless it comes from another origin.
    pub fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    /// The client's address: the other end of the connection, or whom a trusted proxy speaks for.
    pub fn address(&self) -> IpAddr {
        self.address
    }

    /// The player who is signed in.
    ///
    /// # Errors
    ///
    /// The request has no access token, or one that has expired or whose sign-in has ended. The
    /// refusal is a 401, on which a page renews its token and asks again.
    pub fn player(&self) -> Result<SignedIn, Refusal> {
        let player = &self.signed_in().map_err(Refusal)?.player;
        Ok(SignedIn {
            id: player.id.clone(),
            name: player.name.clone(),
            account: player.external_id.clone(),
            guest: player.kind == AccountKind::Guest,
            admin: player.admin,
        })
    }

    /// The saved data of the player who is signed in.
    ///
    /// # Errors
    ///
    /// It fails as [`player`](Caller::player) does.
    pub fn saved_data(&self) -> Result<SavedData, Refusal> {
        Ok(self.saved_data.of(&self.signed_in().map_err(Refusal)?.player.id))
    }

    /// The session, for a route that anyone may use. A token that is no good is still refused.
    pub(crate) fn session(&self) -> Result<Option<&Session>, Error> {
        self.authentication.optional()
    }

    /// The session, for a route that needs one.
    pub(crate) fn signed_in(&self) -> Result<&Session, Error> {
        self.authentication.required()
    }

    /// The caller's request for a seat, under their own name if they are signed in.
    pub(crate) fn join_request(&self, options: Option<Value>) -> Result<JoinRequest, Error> {
        let Some(Session { player, sign_in }) = self.session()? else {
            return Ok(JoinRequest { options, ..JoinRequest::default() });
        };
        let owner = SeatOwner { player: player.id.clone(), sign_in: sign_in.clone() };
        Ok(JoinRequest { name: Some(player.name.clone()), owner: Some(owner), options, team: None })
    }

    /// Stands for someone who is sending no request just now, from what is known of an earlier one.
    pub(crate) async fn recall(
        Handshake { headers, address }: Handshake,
        sign_in: Option<&str>,
        saved_data: &AllSavedData,
    ) -> Result<Caller, Error> {
        let mut authentication = Authentication::Anonymous;
        if let Some(sign_in) = sign_in {
            let player = saved_data.store().signed_in(sign_in).await?.ok_or_else(signed_out)?;
            authentication = Authentication::SignedIn(Box::new(Session::new(player, sign_in)));
        }
        Ok(Caller { headers, address, authentication, saved_data: saved_data.clone() })
    }

    async fn of(request: &Parts) -> Result<Caller, Error> {
        let authenticator = Authenticator::of(request)?;
        let connection = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let ConnectInfo(other_end) = connection.ok_or_else(not_from_this_server)?;
        Ok(Caller {
            headers: request.headers.clone(),
            address: authenticator.proxies.client(other_end.ip(), &request.headers),
            authentication: authenticator.authenticate(&request.headers).await?,
            saved_data: authenticator.saved_data.clone(),
        })
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, Refusal> {
        Caller::of(parts).await.map_err(Refusal)
    }
}

/// Leaves out the headers, which hold tokens.
impl fmt::Debug for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Caller")
            .field("address", &self.address)
            .field("player", &self.player().ok())
            .finish_non_exhaustive()
    }
}
