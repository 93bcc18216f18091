//! A player's optional address: giving it, verifying it, and resetting a password by it.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use super::me::confirm;
use super::name_key;
use super::sign_in::require_passwords;
use crate::Caller;
use crate::extract::Body;
use crate::guard::Limit;
use crate::mail::{reset_link, verification_link};
use crate::problem::Problem;
use crate::secret::hash;
use crate::service::{Service, Shared};
use crate::store::Purpose;

const MAX_ADDRESS_BYTES: usize = 254;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EmailChange {
    /// Null removes it.
    #[schema(required)]
    email: Option<String>,
    password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Verification {
    /// What follows the `#` in the link.
    token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ResetRequest {
    /// A name or a verified address.
    account: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reset {
    /// What follows the `#` in the link.
    token: String,
    /// The new one.
    password: String,
}

/// Sets or removes the address, and mails a link that verifies it.
#[utoipa::path(put, path = "/api/me/email", request_body = EmailChange, responses((status = 204)))]
pub(crate) async fn change_email(
    State(service): Shared,
    caller: Caller,
    Body(EmailChange { email, password }): Body<EmailChange>,
) -> Result<StatusCode, Problem> {
    let player = &confirm(&service, &caller, &password).await?.player;
    let email = email.as_deref().map(read_address).transpose()?;
    if let Some(email) = &email {
        service.limits.count_from(Limit::Mail, caller.address())?;
        service.limits.count(Limit::MailToAddress, (email, "verify"))?;
    }
    let link = email.map(|email| verification_link(&service, email));
    service.store.set_email(&player.id, link.as_ref()).await?;
    service.courier.wake();
    Ok(StatusCode::NO_CONTENT)
}

/// Uses a verification link.
#[utoipa::path(post, path = "/api/auth/verify", request_body = Verification,
    responses((status = 204)))]
pub(crate) async fn verify_email(
    State(service): Shared,
    caller: Caller,
    Body(Verification { token }): Body<Verification>,
) -> Result<StatusCode, Problem> {
    let (player, token) = open_link(&service, &caller, &token, Purpose::Verify).await?;
    service.store.use_link((&player, &token), None).await?.ok_or_else(dead_link)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Mails a link that resets a password. The answer does not say whether there is such an account.
#[utoipa::path(post, path = "/api/auth/forgot", request_body = ResetRequest,
    responses((status = 202)))]
pub(crate) async fn forgot_password(
    State(service): Shared,
    caller: Caller,
    Body(ResetRequest { account }): Body<ResetRequest>,
) -> Result<StatusCode, Problem> {
    require_passwords(&service)?;
    service.limits.count_from(Limit::Mail, caller.address())?;
    let mut players = service.store.players_at(&account.trim().to_lowercase()).await?;
    let named = service.store.player_named(&name_key(&account)).await?;
    players.extend(named.filter(|named| players.iter().all(|player| player.id != named.id)));
    for player in players.into_iter().filter(|it| it.email_verified && it.ban.is_none()) {
        let Some(email) = player.email else { continue };
        if service.limits.count(Limit::MailToAddress, (&email, "reset")).is_ok() {
            service.store.send_link(&player.id, &reset_link(&service, &player.name, email)).await?;
            service.courier.wake();
        }
    }
    Ok(StatusCode::ACCEPTED)
}

/// Uses a reset link, and ends every sign-in.
#[utoipa::path(post, path = "/api/auth/reset", request_body = Reset, responses((status = 204)))]
pub(crate) async fn reset_password(
    State(service): Shared,
    caller: Caller,
    Body(Reset { token, password }): Body<Reset>,
) -> Result<StatusCode, Problem> {
    let (player, token) = open_link(&service, &caller, &token, Purpose::Reset).await?;
    let password = service.hasher.hash(&password).await?;
    let ended = service.store.use_link((&player, &token), Some(&password)).await?;
    service.revoke(ended.ok_or_else(dead_link)?, "the password has been reset");
    Ok(StatusCode::NO_CONTENT)
}

/// Gives the link's player and the hash of its token.
async fn open_link(
    service: &Service,
    caller: &Caller,
    token: &str,
    purpose: Purpose,
) -> Result<(String, String), Problem> {
    service.limits.count_from(Limit::Passwords, caller.address())?;
    let token = hash(token.trim());
    Ok((service.store.link_owner(&token, purpose).await?.ok_or_else(dead_link)?, token))
}

fn dead_link() -> Problem {
    Problem::new(StatusCode::GONE, "this link has been used or has expired; ask for a new one")
}

fn read_address(text: &str) -> Result<String, Problem> {
    let address = text.trim().to_lowercase();
    // A quoted local part may hold nearly anything, and nobody has one.
    let is_plain = !address.contains(|it: char| it.is_control() || it.is_whitespace() || it == '"');
    if is_plain && address.len() <= MAX_ADDRESS_BYTES && address.parse::<lettre::Address>().is_ok()
    {
        return Ok(address);
    }
    Err(Problem::bad_request(format!(
        "that is not an email address of up to {MAX_ADDRESS_BYTES} bytes"
    )))
}
