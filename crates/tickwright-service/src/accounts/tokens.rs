//! Access tokens, which are JWTs, and the cookie that holds a refresh token.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, header};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::clock::now_ms;
use crate::problem::Problem;
use crate::secret::{Secret, new_token};
use crate::service::Service;
use crate::store::SignIn;

const REFRESH: &str = "refresh";

pub(crate) struct AccessTokens {
    keys: (EncodingKey, DecodingKey),
    validation: Validation,
    pub(super) lifetime: Duration,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: String,
    /// The sign-in.
    sid: String,
    exp: u64,
}

/// `SIGN-IN.RANDOM.SIGNATURE`. The signature shows that an old one was really issued, so that no
/// record of it has to be kept to know that it is being used again.
pub(super) struct RefreshToken {
    pub(super) sign_in: String,
    pub(super) text: String,
}

impl AccessTokens {
    pub(crate) fn new(secret: &Secret, lifetime: Duration) -> AccessTokens {
        const LONG_ENOUGH: &str = "a derived key has 32 bytes";
        // A game that links the crate's other backend too must have chosen one, or be given this.
        _ = jsonwebtoken::crypto::aws_lc::DEFAULT_PROVIDER.install_default();
        let key = secret.derive("access", "");
        let keys = (
            EncodingKey::from_secret(key.as_bytes()).expect(LONG_ENOUGH),
            DecodingKey::from_secret(key.as_bytes()).expect(LONG_ENOUGH),
        );
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = 0;
        AccessTokens { keys, validation, lifetime }
    }

    pub(super) fn issue(&self, player: &str, sign_in: &str) -> Result<String, Problem> {
        let exp = now_ms() as u64 / 1000 + self.lifetime.as_secs();
        let claims = Claims { sub: player.into(), sid: sign_in.into(), exp };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.keys.0)
            .map_err(Problem::unavailable)
    }

    /// The sign-in that a request's bearer token is for, if it has one.
    pub(super) fn read(&self, headers: &HeaderMap) -> Result<Option<String>, Problem> {
        let given =
            headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
        let Some((_, token)) = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        else {
            return Ok(None);
        };
        match jsonwebtoken::decode::<Claims>(token.trim(), &self.keys.1, &self.validation) {
            Ok(token) => Ok(Some(token.claims.sid)),
            Err(error) if matches!(error.kind(), ErrorKind::ExpiredSignature) => {
                Err(Problem::unauthorized("the access token has expired; refresh it"))
            }
            Err(_) => Err(Problem::unauthorized("the access token is not one of this server's")),
        }
    }
}

impl RefreshToken {
    pub(super) fn first(secret: &Secret, sign_in: &str) -> RefreshToken {
        RefreshToken::signed(secret, sign_in, &new_token())
    }

    /// Every request that shows this token works out the same one, so nothing need store it.
    pub(super) fn successor(&self, secret: &Secret) -> RefreshToken {
        RefreshToken::signed(secret, &self.sign_in, &secret.derive("successor", &self.text))
    }

    pub(super) fn was_issued(&self, secret: &Secret) -> bool {
        secret.open(REFRESH, &self.text).is_some()
    }

    pub(super) fn in_cookie(service: &Service, headers: &HeaderMap) -> Option<RefreshToken> {
        let lines = headers.get_all(header::COOKIE).iter();
        let cookies = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        let prefix = format!("{}=", cookie_name(service));
        let text = cookies
            .filter_map(|it| str::from_utf8(it).ok()?.trim().strip_prefix(&prefix))
            .next()?;
        Some(RefreshToken { sign_in: text.split_once('.')?.0.into(), text: text.into() })
    }

    fn signed(secret: &Secret, sign_in: &str, random: &str) -> RefreshToken {
        let text = secret.sign(REFRESH, &format!("{sign_in}.{random}"));
        RefreshToken { sign_in: sign_in.into(), text }
    }
}

/// The header that sets the cookie, or with no token removes it.
pub(super) fn set_cookie(
    service: &Service,
    token: Option<&RefreshToken>,
) -> [(HeaderName, String); 1] {
    let (value, age) = token.map_or(("", 0), |token| (&token.text, SignIn::LIFETIME.as_secs()));
    let (name, secure) = (cookie_name(service), if service.is_secure() { "; Secure" } else { "" });
    let cookie =
        format!("{name}={value}; Max-Age={age}; Path=/api/auth; HttpOnly; SameSite=Strict{secure}");
    [(header::SET_COOKIE, cookie)]
}

/// Cookies are shared between the ports of a host, and so between an author's games.
fn cookie_name(service: &Service) -> String {
    format!("{}_refresh", service.info.name)
}
