//! Refresh tokens, and the cookie that holds one.

use axum::http::{HeaderMap, HeaderName, header};

use crate::http::Site;
use crate::model::{Secret, new_token};
use crate::store::SignIn;

const PURPOSE: &str = "refresh";

/// The header of a response that sets or removes the cookie.
pub(super) type SetCookie = [(HeaderName, String); 1];

/// `SIGN-IN.RANDOM.SIGNATURE`. The signature shows that an old one was really issued, so that no
/// record of it has to be kept to know that it is being used again.
pub(super) struct RefreshToken {
    pub(super) sign_in: String,
    pub(super) text: String,
}

impl RefreshToken {
    pub(super) fn first(secret: &Secret, sign_in: &str) -> RefreshToken {
        RefreshToken::signed(secret, sign_in, &new_token())
    }

    /// The token that replaces this one. Every request works out the same, so nothing need store it.
    pub(super) fn successor(&self, secret: &Secret) -> RefreshToken {
        RefreshToken::signed(secret, &self.sign_in, &secret.derive("successor", &self.text))
    }

    pub(super) fn was_issued(&self, secret: &Secret) -> bool {
        secret.verify(PURPOSE, &self.text).is_some()
    }

    pub(super) fn in_cookie(site: &Site, headers: &HeaderMap) -> Option<RefreshToken> {
        let prefix = format!("{}=", cookie_name(site));
        let lines = headers.get_all(header::COOKIE).iter();
        let text = lines
            .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'))
            .filter_map(|cookie| str::from_utf8(cookie).ok())
            .find_map(|cookie| cookie.trim().strip_prefix(&prefix))?;
        let (sign_in, _) = text.split_once('.')?;
        Some(RefreshToken { sign_in: sign_in.into(), text: text.into() })
    }

    pub(super) fn set_cookie(&self, site: &Site) -> SetCookie {
        cookie(site, &self.text, SignIn::LIFETIME.as_secs())
    }

    pub(super) fn remove_cookie(site: &Site) -> SetCookie {
        cookie(site, "", 0)
    }

    fn signed(secret: &Secret, sign_in: &str, random: &str) -> RefreshToken {
        let text = secret.sign(PURPOSE, &format!("{sign_in}.{random}"));
        RefreshToken { sign_in: sign_in.into(), text }
    }
}

fn cookie(site: &Site, value: &str, seconds: u64) -> SetCookie {
    let name = cookie_name(site);
    let secure = if site.is_secure() { "; Secure" } else { "" };
    let attributes =
        format!("Max-Age={seconds}; Path=/api/auth; HttpOnly; SameSite=Strict{secure}");
    [(header::SET_COOKIE, format!("{name}={value}; {attributes}"))]
}

/// Cookies are shared between the ports of a host, and so between an author's games.
fn cookie_name(site: &Site) -> String {
    format!("{}_refresh", site.game)
}
