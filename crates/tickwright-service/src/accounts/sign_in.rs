//! `/api/auth`: starting, renewing and ending a sign-in.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::me::Me;
use super::tokens::{RefreshToken, set_cookie};
use super::{Name, name_key, signed_out};
use crate::Caller;
use crate::extract::Body;
use crate::guard::Limit;
use crate::problem::Problem;
use crate::secret::{hash, new_id};
use crate::service::{Service, Shared};
use crate::store::{Account, Kind, Presented};

const MAX_AGENT_CHARS: usize = 200;
/// The most refreshes that a late request can be behind.
const MAX_CROSSED: usize = 64;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Credentials {
    name: String,
    password: String,
}

/// A sign-in's access token. Its refresh token comes as an HttpOnly cookie.
#[derive(Serialize, ToSchema)]
pub(crate) struct Grant {
    /// To be sent back as a bearer token.
    access_token: String,
    /// For how many seconds it works.
    expires_in: u64,
    player: Me,
}

/// How players may sign in.
#[derive(Serialize, ToSchema)]
pub(crate) struct Methods {
    /// False if the game has accounts of its own instead.
    passwords: bool,
}

type Granted = Result<([(HeaderName, String); 1], Json<Grant>), Problem>;

/// Says how players may sign in.
#[utoipa::path(get, path = "/api/auth/methods", responses((status = 200, body = Methods)))]
pub(crate) async fn methods(State(service): Shared) -> Json<Methods> {
    Json(Methods { passwords: service.game.has_passwords() })
}

/// Signs in with one click: as whoever the game's own accounts say this is, or as a new guest.
#[utoipa::path(post, path = "/api/auth/guest", responses((status = 200, body = Grant)))]
pub(crate) async fn guest(State(service): Shared, caller: Caller) -> Granted {
    service.limits.count_from(Limit::Guests, caller.address())?;
    let player = match service.game.identify(&caller).await? {
        Some(it) => service.store.put_external(&it.account, &Name::given(&it.name)).await?,
        None => service.store.add_guest().await?,
    };
    begin(&service, player, caller.headers()).await
}

/// Makes an account. A guest who sends their access token keeps their history and their seats.
#[utoipa::path(post, path = "/api/auth/register", request_body = Credentials,
    security((), ("bearer" = [])), responses((status = 200, body = Grant)))]
pub(crate) async fn register(
    State(service): Shared,
    caller: Caller,
    Body(Credentials { name, password }): Body<Credentials>,
) -> Granted {
    require_passwords(&service)?;
    let (name, guest) = (Name::chosen(&name)?, caller.session()?);
    if guest.is_some_and(|guest| guest.player.kind != Kind::Guest) {
        return Err(Problem::conflict("you have an account already; sign out to make another"));
    }
    let taken = || Problem::conflict("that name is taken");
    service.limits.count_from(Limit::Passwords, caller.address())?;
    if service.store.player_named(&name.key()).await?.is_some() {
        return Err(taken());
    }
    let password = service.hasher.hash(&password).await?;
    service.limits.count_from(Limit::Registrations, caller.address())?;
    let id = guest.map(|guest| guest.player.id.as_str());
    let player = service.store.register(id, &name, &password).await?.ok_or_else(taken)?;
    let cookie = RefreshToken::in_cookie(&service, caller.headers());
    match cookie.filter(|cookie| guest.is_some_and(|guest| guest.sign_in == cookie.sign_in)) {
        Some(cookie) => renew(&service, player, cookie).await,
        None => begin(&service, player, caller.headers()).await,
    }
}

/// Signs in to an account.
#[utoipa::path(post, path = "/api/auth/login", request_body = Credentials,
    responses((status = 200, body = Grant)))]
pub(crate) async fn login(
    State(service): Shared,
    caller: Caller,
    Body(Credentials { name, password }): Body<Credentials>,
) -> Granted {
    require_passwords(&service)?;
    service.limits.count_from(Limit::Passwords, caller.address())?;
    let key = name_key(&name);
    service.limits.count(Limit::PasswordsOfAccount, &key)?;
    let player = service.store.player_named(&key).await?;
    let stored = player.as_ref().and_then(|player| player.password.as_deref());
    let is_right = service.hasher.verify(&password, stored).await?;
    let wrong = || Problem::unauthorized("the name or the password is wrong");
    begin(&service, player.filter(|_| is_right).ok_or_else(wrong)?, caller.headers()).await
}

/// Trades the refresh cookie for its successor and a new access token. 401 means signed out.
#[utoipa::path(post, path = "/api/auth/refresh", responses((status = 200, body = Grant)))]
pub(crate) async fn refresh(State(service): Shared, caller: Caller) -> Granted {
    let token = RefreshToken::in_cookie(&service, caller.headers());
    let token = token.ok_or_else(|| Problem::unauthorized("there is no refresh cookie"))?;
    service.limits.count_from(Limit::Refreshes, caller.address())?;
    let player = service.store.signed_in(&token.sign_in).await?.ok_or_else(signed_out)?;
    if player.kind != Kind::Registered && token.was_issued(&service.secret) {
        // The game's own accounts may have signed them out, or in as somebody else.
        let is_same = match service.game.identify(&caller).await {
            Err(refusal) if refusal.status() == StatusCode::FORBIDDEN => false,
            identity => identity?.map(|identity| identity.account) == player.account,
        };
        if !is_same {
            end(&service, &token.sign_in).await?;
            return Err(signed_out());
        }
    }
    renew(&service, player, token).await
}

/// Ends the sign-in of the refresh cookie or the access token, and closes its sockets.
#[utoipa::path(post, path = "/api/auth/logout", security((), ("bearer" = [])),
    responses((status = 204)))]
pub(crate) async fn logout(
    State(service): Shared,
    caller: Caller,
) -> Result<impl IntoResponse, Problem> {
    service.limits.count_from(Limit::Refreshes, caller.address())?;
    let cookie = RefreshToken::in_cookie(&service, caller.headers());
    let by_cookie = cookie.filter(|it| it.was_issued(&service.secret)).map(|it| it.sign_in);
    let by_token = caller.session().ok().flatten().map(|session| session.sign_in.clone());
    for sign_in in by_cookie.into_iter().chain(by_token) {
        end(&service, &sign_in).await?;
    }
    Ok((StatusCode::NO_CONTENT, set_cookie(&service, None)))
}

pub(super) fn require_passwords(service: &Service) -> Result<(), Problem> {
    let refusal = || Problem::forbidden("this game has accounts of its own, and no passwords here");
    service.game.has_passwords().then_some(()).ok_or_else(refusal)
}

async fn begin(service: &Service, player: Account, headers: &HeaderMap) -> Granted {
    if let Some(reason) = &player.ban {
        return Err(Problem::forbidden(format!("this account is banned: {reason}")));
    }
    let agent = headers.get(header::USER_AGENT).and_then(|it| it.to_str().ok()).unwrap_or_default();
    let agent: String = agent.chars().take(MAX_AGENT_CHARS).collect();
    let token = RefreshToken::first(&service.secret, &new_id());
    let ended =
        service.store.add_sign_in(&player, (&token.sign_in, &hash(&token.text)), &agent).await?;
    service.revoke(ended.ok_or_else(signed_out)?, "you have signed in in too many places");
    grant(service, player, &token)
}

async fn renew(service: &Service, player: Account, token: RefreshToken) -> Granted {
    let next = |token: &RefreshToken| Some(token.successor(&service.secret));
    let successor = token.successor(&service.secret);
    let (presented, proposed) = (hash(&token.text), hash(&successor.text));
    match service.store.rotate(&token.sign_in, &presented, &proposed).await? {
        Presented::Rotated => grant(service, player, &successor),
        Presented::Crossed(current) => {
            let mut line = std::iter::successors(Some(successor), next).take(MAX_CROSSED);
            grant(
                service,
                player,
                &line.find(|it| hash(&it.text) == current).ok_or_else(signed_out)?,
            )
        }
        Presented::Stale if token.was_issued(&service.secret) => {
            tracing::warn!(
                player = player.id,
                "an old refresh token was used; its sign-in is ended"
            );
            end(service, &token.sign_in).await?;
            Err(signed_out())
        }
        Presented::Stale | Presented::Unknown => Err(signed_out()),
    }
}

async fn end(service: &Service, sign_in: &str) -> Result<(), Problem> {
    service.store.end_sign_in(sign_in, None).await?;
    service.revoke(vec![sign_in.into()], "you have been signed out");
    Ok(())
}

fn grant(service: &Service, player: Account, token: &RefreshToken) -> Granted {
    let access_token = service.tokens.issue(&player.id, &token.sign_in)?;
    let grant = Grant {
        access_token,
        expires_in: service.tokens.lifetime.as_secs(),
        player: player.into(),
    };
    Ok((set_cookie(service, Some(token)), Json(grant)))
}
