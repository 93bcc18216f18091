//! A player's optional address: giving it, verifying it, and resetting a password by it.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use email_address::{EmailAddress, Options};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::caller::Caller;
use super::links::{reset_link, verification_link};
use super::state::Accounts;
use crate::http::{Body, Limit};
use crate::model::{Error, ErrorKind, hash};
use crate::store::Purpose;

const MAX_ADDRESS_BYTES: usize = 254;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct EmailChange {
    /// Null removes it.
    #[schema(required)]
    email: Option<String>,
    password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Verification {
    /// What follows the `#` in the link.
    token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ResetRequest {
    /// A name or a verified address.
    account: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Reset {
    /// What follows the `#` in the link.
    token: String,
    /// The new one.
    password: String,
}

pub(super) fn routes() -> OpenApiRouter<Arc<Accounts>> {
    OpenApiRouter::new()
        .routes(routes!(change_email))
        .routes(routes!(verify_email))
        .routes(routes!(forgot_password))
        .routes(routes!(check_reset_link))
        .routes(routes!(reset_password))
}

/// Sets or removes the address, and mails a link that verifies it. An address that the player has
/// verified already stays so.
#[utoipa::path(put, path = "/api/me/email", request_body = EmailChange, responses((status = 204)))]
async fn change_email(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(EmailChange { email, password }): Body<EmailChange>,
) -> Result<StatusCode, Error> {
    let player = &accounts.confirm_password(&caller, &password).await?.player;
    let email = email.as_deref().map(read_address).transpose()?;
    let is_same = email == player.email;
    if is_same && player.email_verified {
        return Ok(StatusCode::NO_CONTENT);
    }
    if let Some(email) = &email {
        accounts.limits.count_from(Limit::Mail, caller.address())?;
        accounts.limits.count(Limit::MailToAddress, (email, "verify"))?;
    }
    match email.map(|email| verification_link(&accounts.site, email)) {
        Some(link) if is_same => accounts.store.send_link(&player.id, &link).await?,
        link => accounts.store.set_email(&player.id, link.as_ref()).await?,
    }
    accounts.mailer.wake();
    Ok(StatusCode::NO_CONTENT)
}

/// Uses a verification link, which works any number of times until it expires.
#[utoipa::path(post, path = "/api/auth/verify", request_body = Verification,
    responses((status = 204)))]
async fn verify_email(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(Verification { token }): Body<Verification>,
) -> Result<StatusCode, Error> {
    let (player, token) = open_link(&accounts, &caller, &token, Purpose::Verify).await?;
    if !accounts.store.verify_email(&player, &token).await? {
        return Err(dead_link());
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Mails a link that resets a password. The answer does not say whether there is such an account.
#[utoipa::path(post, path = "/api/auth/forgot", request_body = ResetRequest,
    responses((status = 202)))]
async fn forgot_password(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(ResetRequest { account }): Body<ResetRequest>,
) -> Result<StatusCode, Error> {
    accounts.require_passwords()?;
    accounts.limits.count_from(Limit::Mail, caller.address())?;
    let mut players = accounts.store.players_known_as(&account).await?;
    players.retain(|player| player.email_verified && player.ban.is_none());
    for player in players {
        let Some(email) = player.email else { continue };
        if accounts.limits.count(Limit::MailToAddress, (&email, "reset")).is_ok() {
            let link = reset_link(&accounts.site, &player.name, email);
            accounts.store.send_link(&player.id, &link).await?;
            accounts.mailer.wake();
        }
    }
    Ok(StatusCode::ACCEPTED)
}

/// Says whether a reset link still works, without using it.
#[utoipa::path(post, path = "/api/auth/reset/check", request_body = Verification,
    responses((status = 204)))]
async fn check_reset_link(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(Verification { token }): Body<Verification>,
) -> Result<StatusCode, Error> {
    open_link(&accounts, &caller, &token, Purpose::Reset).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Uses a reset link, and ends every sign-in.
#[utoipa::path(post, path = "/api/auth/reset", request_body = Reset, responses((status = 204)))]
async fn reset_password(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Body(Reset { token, password }): Body<Reset>,
) -> Result<StatusCode, Error> {
    let (player, token) = open_link(&accounts, &caller, &token, Purpose::Reset).await?;
    let password = accounts.hasher.hash(&password).await?;
    let ended = accounts.store.reset_password(&player, &token, &password).await?;
    accounts.revoker.revoke(ended.ok_or_else(dead_link)?, "the password has been reset");
    Ok(StatusCode::NO_CONTENT)
}

/// Gives the link's player and the hash of its token.
async fn open_link(
    accounts: &Accounts,
    caller: &Caller,
    token: &str,
    purpose: Purpose,
) -> Result<(String, String), Error> {
    accounts.limits.count_from(Limit::Passwords, caller.address())?;
    let token = hash(token.trim());
    let player = accounts.store.link_owner(&token, purpose).await?.ok_or_else(dead_link)?;
    Ok((player, token))
}

fn dead_link() -> Error {
    Error::new(ErrorKind::LinkExpired, "this link has been used or has expired; ask for a new one")
}

fn read_address(text: &str) -> Result<String, Error> {
    let address = text.trim().to_lowercase();
    // A quoted local part may hold nearly anything, and nobody has one.
    let is_plain = !address.contains(|it: char| it.is_control() || it.is_whitespace() || it == '"');
    let bare = Options::default().without_display_text();
    let is_valid = address.len() <= MAX_ADDRESS_BYTES
        && EmailAddress::parse_with_options(&address, bare).is_ok();
    if !(is_plain && is_valid) {
        let why = format!("that is not an email address of up to {MAX_ADDRESS_BYTES} bytes");
        return Err(Error::invalid(why));
    }
    Ok(address)
}
