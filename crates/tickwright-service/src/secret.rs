//! Random tokens, their hashes, and the secret that signs them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use tickwright_net::{RoomId, TicketHash};

/// No letter in it looks like another, so a code can be read out.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const VERSION_PREFIX: &str = "v1:";
const SECRET_LENGTH: usize = 52;

/// The installation's one secret, from which a key for each purpose is derived. It has no `Debug`,
/// so it cannot be logged by accident.
pub(crate) struct Secret(String);

impl Secret {
    /// Reads the file `secret` in `data`, making it first if there is none.
    pub(crate) fn in_folder(data: &Path) -> io::Result<Secret> {
        let path = data.join("secret");
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let text = format!("{VERSION_PREFIX}{}", random_text::<SECRET_LENGTH>());
                write_private(&path, format!("{text}\n").as_bytes())?;
                Ok(Secret(text))
            }
            read => Secret::parse(&read?).ok_or_else(|| {
                io::Error::other("the file `secret` is damaged or newer; restore it, or delete it")
            }),
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Secret> {
        let text = text.trim_start_matches('\u{feff}').trim();
        (text.strip_prefix(VERSION_PREFIX)?.len() == SECRET_LENGTH).then(|| Secret(text.into()))
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// 160 bits, as text, that only a holder of the secret can work out from `message`.
    pub(crate) fn derive(&self, purpose: &str, message: &str) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(self.0.as_bytes());
        let mac = mac.expect("HMAC takes a key of any length").chain_update(purpose);
        as_text(&mac.chain_update([0]).chain_update(message).finalize().into_bytes())
    }

    /// `message`, a dot and its signature.
    pub(crate) fn sign(&self, purpose: &str, message: &str) -> String {
        format!("{message}.{}", self.derive(purpose, message))
    }

    /// The message of a token that [`sign`](Secret::sign) made for this purpose.
    pub(crate) fn open<'a>(&self, purpose: &str, token: &'a str) -> Option<&'a str> {
        let (message, _) = token.rsplit_once('.')?;
        // Comparing hashes tells a stopwatch nothing about the signature.
        (hash(token) == hash(&self.sign(purpose, message))).then_some(message)
    }

    /// A seat ticket of 160 random bits, signed for `room`.
    pub(crate) fn new_ticket(&self, room: RoomId) -> String {
        self.sign(&format!("ticket {room}"), &new_token())
    }

    pub(crate) fn is_ticket(&self, room: RoomId, ticket: &str) -> bool {
        self.open(&format!("ticket {room}"), ticket).is_some()
    }
}

/// 160 random bits.
pub(crate) fn new_token() -> String {
    random_text::<32>()
}

/// A name of 80 random bits for a player, a sign-in or an installation.
pub(crate) fn new_id() -> String {
    random_text::<16>()
}

/// An invitation code of 60 random bits.
pub(crate) fn new_code() -> String {
    random_text::<12>()
}

pub(crate) fn new_room_id() -> RoomId {
    RoomId(u64::from_le_bytes(random()))
}

pub(crate) fn hash_ticket(ticket: &str) -> TicketHash {
    TicketHash(Sha256::digest(ticket).into())
}

/// SHA-256, in hexadecimal.
pub(crate) fn hash(bytes: &(impl AsRef<[u8]> + ?Sized)) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes a file that only its owner may read, whole or not at all.
pub(crate) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut file = private_file().truncate(true).open(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)
}

/// Options that make a file which only its owner may read.
pub(crate) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    options.write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn random_text<const LENGTH: usize>() -> String {
    as_text(&random::<LENGTH>())
}

fn as_text(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

fn random<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("every supported system gives random numbers");
    bytes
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
