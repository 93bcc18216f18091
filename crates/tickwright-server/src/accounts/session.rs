//! Who a request is from, by its access token.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;

use super::access_token::AccessTokens;
use super::refresh_token::is_portable;
use super::saved_data::AllSavedData;
use crate::http::Proxies;
use crate::model::{Error, ErrorKind};
use crate::store::{Account, Store, StoreError};

/// A request's player and sign-in. As an argument, it refuses anyone who is not signed in.
#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) player: Account,
    pub(crate) sign_in: String,
}

/// Tells who a request is from. Every request carries it as an extension, so that the game's own
/// routes can use it too.
pub(crate) struct Authenticator {
    pub(crate) tokens: AccessTokens,
    pub(crate) store: Arc<Store>,
    pub(crate) saved_data: AllSavedData,
    pub(crate) proxies: Proxies,
}

/// What a request's bearer token turned out to be.
#[derive(Clone)]
pub(super) enum Authentication {
    /// It has none.
    Anonymous,
    SignedIn(Box<Session>),
    /// It is no good here, though it may be one of the game's own.
    Rejected(Error),
}

impl Session {
    /// A portable sign-in never has an administrator's rights.
    pub(super) fn new(mut player: Account, sign_in: &str) -> Session {
        player.admin &= !is_portable(sign_in);
        Session { player, sign_in: sign_in.into() }
    }
}

impl Authenticator {
    pub(super) fn of(request: &Parts) -> Result<&Authenticator, Error> {
        match request.extensions.get::<Arc<Authenticator>>() {
            Some(authenticator) => Ok(authenticator),
            None => Err(not_from_this_server()),
        }
    }

    /// Asks the database each time, so that a sign-out, a ban or a change of role counts at once,
    /// on every node.
    pub(super) async fn authenticate(
        &self,
        headers: &HeaderMap,
    ) -> Result<Authentication, StoreError> {
        let sign_in = match self.tokens.read(headers) {
            Ok(Some(sign_in)) => sign_in,
            Ok(None) => return Ok(Authentication::Anonymous),
            Err(error) => return Ok(Authentication::Rejected(error)),
        };
        Ok(match self.store.signed_in(&sign_in).await? {
            Some(player) => Authentication::SignedIn(Box::new(Session::new(player, &sign_in))),
            None => Authentication::Rejected(signed_out()),
        })
    }
}

impl Authentication {
    /// The session, if the request has one. A token that is no good is an error.
    pub(super) fn optional(&self) -> Result<Option<&Session>, Error> {
        match self {
            Authentication::Anonymous => Ok(None),
            Authentication::SignedIn(session) => Ok(Some(session)),
            Authentication::Rejected(error) => Err(error.clone()),
        }
    }

    /// The session, which the request must have.
    pub(super) fn required(&self) -> Result<&Session, Error> {
        let why = "sign in first, and send the access token as a bearer token";
        self.optional()?.ok_or_else(|| Error::new(ErrorKind::Unauthorized, why))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Session {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Session, Error> {
        let authentication = Authenticator::of(parts)?.authenticate(&parts.headers).await?;
        authentication.required().cloned()
    }
}

pub(super) fn signed_out() -> Error {
    let why = "you have been signed out, as this sign-in has expired or was ended elsewhere";
    Error::new(ErrorKind::SignedOut, why)
}

pub(super) fn not_from_this_server() -> Error {
    Error::new(ErrorKind::Refused, "the request did not come through the game's server")
}
