//! Access tokens, which are JWTs signed with HMAC-SHA256.
//!
//! No other kind is ever read, so a token's header is signed but not consulted. A JWT library would
//! bring every kind of signature, and with that a C library that a game on its own has no use for.

use std::time::Duration;

use axum::http::{HeaderMap, header};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::clock::now_ms;
use crate::http::subprotocol_secret;
use crate::model::{Error, ErrorKind, Secret, hmac};

const HEADER: &str = r#"{"typ":"JWT","alg":"HS256"}"#;

/// Issues and checks access tokens.
#[derive(Clone)]
pub(crate) struct AccessTokens {
    key: Hmac<Sha256>,
    pub(super) lifetime: Duration,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    /// The player.
    sub: String,
    /// The sign-in.
    sid: String,
    /// The last second, since 1970, in which the token works.
    exp: u64,
}

impl AccessTokens {
    pub(crate) fn new(secret: &Secret, lifetime: Duration) -> AccessTokens {
        AccessTokens { key: hmac(&secret.derive("access", "")), lifetime }
    }

    pub(super) fn issue(&self, player: &str, sign_in: &str) -> String {
        let exp = now_seconds() + self.lifetime.as_secs();
        self.sign(&Claims { sub: player.into(), sid: sign_in.into(), exp })
    }

    /// Gives the sign-in that a request's bearer token is for, if it has one.
    pub(super) fn read(&self, headers: &HeaderMap) -> Result<Option<String>, Error> {
        let Some(token) = bearer_token(headers) else { return Ok(None) };
        let Some(claims) = self.verify(token) else {
            let why = "the access token is not one of this server's";
            return Err(Error::new(ErrorKind::Unauthorized, why));
        };
        if claims.exp < now_seconds() {
            let why = "the access token has expired; refresh it";
            return Err(Error::new(ErrorKind::TokenExpired, why));
        }
        Ok(Some(claims.sid))
    }

    fn sign(&self, claims: &Claims) -> String {
        let claims = serde_json::to_string(claims).expect("claims are only text and a number");
        let message = format!("{}.{}", BASE64.encode(HEADER), BASE64.encode(claims));
        let signature = self.key.clone().chain_update(&message).finalize().into_bytes();
        format!("{message}.{}", BASE64.encode(signature))
    }

    fn verify(&self, token: &str) -> Option<Claims> {
        let (message, signature) = token.rsplit_once('.')?;
        let signature = BASE64.decode(signature).ok()?;
        self.key.clone().chain_update(message).verify_slice(&signature).ok()?;
        let (_header, claims) = message.split_once('.')?;
        serde_json::from_slice(&BASE64.decode(claims).ok()?).ok()
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    if let Some(token) = subprotocol_secret(headers, "token.") {
        return Some(token);
    }
    let value = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = value.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn now_seconds() -> u64 {
    now_ms() as u64 / 1000
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Issued by the first release, under `SECRET`.
    const RELEASED: &str = "eyJ0eXAiOiJKV1QiLCJhbGciOiJIUzI1NiJ9.\
        eyJzdWIiOiIxNWtxbjQxOTA0Nms0amh5Iiwic2lkIjoiMGY1bWh6bTR3Y3d0amgxNiIsImV4cCI6MTc5\
        ODM3NzQ5MH0.BMskQxM9Nf4ER6HzdWPAUKsbNMyUV-iK7cK-lgbrA28";
    const SECRET: &str = "v1:0123456789abcdefghjkmnpqrstvwxyz0123456789abcdefghjk";

    fn tokens() -> AccessTokens {
        AccessTokens::new(&Secret::parse(SECRET).unwrap(), Duration::from_secs(60))
    }

    fn read(token: &str) -> Result<Option<String>, ErrorKind> {
        let mut headers = HeaderMap::new();
        headers.insert(header::AUTHORIZATION, format!("Bearer {token}").parse().unwrap());
        tokens().read(&headers).map_err(|error| error.kind)
    }

    #[test]
    fn a_token_is_read_and_written_as_the_first_release_does() {
        let claims = tokens().verify(RELEASED).unwrap();
        assert_eq!(claims.sid, "0f5mhzm4wcwtjh16");
        assert_eq!(tokens().sign(&claims), RELEASED);
        assert_eq!(read(&tokens().issue("player", "sign-in")), Ok(Some("sign-in".into())));
    }

    #[test]
    fn a_token_that_is_changed_cut_or_unsigned_is_refused() {
        let token = tokens().issue("player", "sign-in");
        for length in 0..token.len() {
            assert_eq!(read(&token[..length]), Err(ErrorKind::Unauthorized), "cut at {length}");
            let other = if token[length..].starts_with('A') { "B" } else { "A" };
            let changed = [&token[..length], other, &token[length + 1..]].concat();
            assert_eq!(read(&changed), Err(ErrorKind::Unauthorized), "changed at {length}");
        }
        let claims = token.split('.').nth(1).unwrap();
        let unsigned = format!("{}.{claims}.", BASE64.encode(r#"{"alg":"none"}"#));
        assert_eq!(read(&unsigned), Err(ErrorKind::Unauthorized));
    }
}
