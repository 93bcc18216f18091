//! Who a player is: names, passwords, tokens, and the routes that deal in them.

pub(crate) mod email;
pub(crate) mod me;
mod name;
mod password;
pub(crate) mod sign_in;
mod tokens;

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;

pub(crate) use name::{Name, name_key};
pub(crate) use password::Hasher;
pub(crate) use tokens::AccessTokens;

use crate::problem::Problem;
use crate::service::Service;
use crate::store::Account;

/// A request's player and sign-in. As an argument, it answers 401 to anyone else.
#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) player: Account,
    pub(crate) sign_in: String,
}

impl Session {
    /// None without a bearer token. The database is asked each time, so that a sign-out, a ban or a
    /// change of role counts at once, on every node.
    pub(crate) async fn of(
        service: &Service,
        headers: &HeaderMap,
    ) -> Result<Option<Session>, Problem> {
        let Some(sign_in) = service.tokens.read(headers)? else { return Ok(None) };
        let player = service.store.signed_in(&sign_in).await?.ok_or_else(signed_out)?;
        Ok(Some(Session { player, sign_in }))
    }
}

impl FromRequestParts<Arc<Service>> for Session {
    type Rejection = Problem;

    async fn from_request_parts(
        parts: &mut Parts,
        service: &Arc<Service>,
    ) -> Result<Self, Problem> {
        Session::of(service, &parts.headers).await?.ok_or_else(not_signed_in)
    }
}

pub(crate) fn not_signed_in() -> Problem {
    Problem::unauthorized("sign in first, and send the access token as a bearer token")
}

fn signed_out() -> Problem {
    Problem::unauthorized("this sign-in has ended")
}
