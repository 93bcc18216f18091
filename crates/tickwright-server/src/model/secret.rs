//! The secret that signs an installation's tokens.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tickwright_net::RoomId;

use super::ids::{as_text, hash, new_token, random_text};

const VERSION_PREFIX: &str = "v1:";
const SECRET_LENGTH: usize = 52;
const CODE_LENGTH: usize = 12;

/// The installation's one secret, from which a key for each purpose is derived. It has no `Debug`,
/// so it cannot be logged by accident.
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn random() -> Secret {
        Secret(format!("{VERSION_PREFIX}{}", random_text::<SECRET_LENGTH>()))
    }

    /// Reads a secret as it is stored. Gives `None` if it is damaged or from a later release.
    pub(crate) fn parse(text: &str) -> Option<Secret> {
        let text = text.trim_start_matches('\u{feff}').trim();
        (text.strip_prefix(VERSION_PREFIX)?.len() == SECRET_LENGTH).then(|| Secret(text.into()))
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// 160 bits, as text, that only a holder of the secret can work out from `message`.
    pub(crate) fn derive(&self, purpose: &str, message: &str) -> String {
        let mut mac = hmac(&self.0);
        mac.update(purpose.as_bytes());
        mac.update(&[0]);
        mac.update(message.as_bytes());
        as_text(&mac.finalize().into_bytes())
    }

    /// Gives `message`, a dot and its signature.
    pub(crate) fn sign(&self, purpose: &str, message: &str) -> String {
        format!("{message}.{}", self.derive(purpose, message))
    }

    /// The message of a token that [`sign`](Secret::sign) made for this purpose.
    pub(crate) fn verify<'a>(&self, purpose: &str, token: &'a str) -> Option<&'a str> {
        let (message, _) = token.rsplit_once('.')?;
        // Comparing hashes tells a stopwatch nothing about the signature.
        (hash(token) == hash(&self.sign(purpose, message))).then_some(message)
    }

    /// The invitation code of `room`, which has 60 bits. It is derived rather than drawn, so that a
    /// player's second device can be given it, though only its hash is kept.
    pub(crate) fn invitation_code(&self, room: RoomId) -> String {
        self.derive("invitation", &room.to_string())[..CODE_LENGTH].into()
    }

    /// The invitation code of a party or a lobby, which is derived as a room's is.
    pub(crate) fn group_code(&self, group: &str) -> String {
        self.derive("group", group)[..CODE_LENGTH].into()
    }

    /// A seat ticket of 160 random bits, signed for `room`.
    pub(crate) fn new_ticket(&self, room: RoomId) -> String {
        self.sign(&format!("ticket {room}"), &new_token())
    }

    pub(crate) fn is_ticket(&self, room: RoomId, ticket: &str) -> bool {
        self.verify(&format!("ticket {room}"), ticket).is_some()
    }
}

/// HMAC-SHA256 under `key`.
pub(crate) fn hmac(key: &str) -> Hmac<Sha256> {
    Hmac::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length")
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOLDEN: &str = "v1:0123456789abcdefghjkmnpqrstvwxyz0123456789abcdefghjk";

    #[test]
    fn a_ticket_is_good_only_for_its_room_and_installation() {
        let secret = Secret::parse(GOLDEN).unwrap();
        let other = Secret::parse(&GOLDEN.replace('9', "8")).unwrap();
        let ticket = secret.new_ticket(RoomId(1));
        let checks = [(&secret, 1), (&secret, 2), (&other, 1)];
        assert_eq!(
            checks.map(|(it, room)| it.is_ticket(RoomId(room), &ticket)),
            [true, false, false]
        );
        assert!(!secret.is_ticket(RoomId(1), &ticket[1..]) && !secret.is_ticket(RoomId(1), ""));
    }

    #[test]
    fn a_secret_signs_the_same_in_every_release_however_its_file_was_saved() {
        for text in [GOLDEN.to_owned(), format!("\u{feff}{GOLDEN} \r\n")] {
            assert_eq!(
                Secret::parse(&text).unwrap().derive("refresh", "token"),
                "mdnswsw96pmb2jqbt129j4yxepyjfdqs"
            );
        }
        assert!(
            ["", "v1:short", &GOLDEN.replace("v1", "v2")]
                .iter()
                .all(|it| Secret::parse(it).is_none())
        );
    }
}
