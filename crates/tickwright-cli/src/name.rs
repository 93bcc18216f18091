//! A game's name, which has to suit a folder, a crate, a program and a rules id.

use std::fmt;

/// The limit on `Game::NAME`.
const MAX_LENGTH: usize = 40;

/// Names that would not build, and why.
const TAKEN: [(&str, &str); 5] = [
    (
        "a Rust keyword",
        "abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
         return self static struct super trait true try type typeof unsafe unsized use virtual \
         where while yield",
    ),
    ("one of Rust's own libraries", "alloc core proc-macro std test"),
    ("a crate that the game depends on", "serde tickwright"),
    ("a folder that cargo keeps beside the program", "build deps examples incremental"),
    (
        "a name that Windows gives no file",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 \
         lpt6 lpt7 lpt8 lpt9",
    ),
];

/// A name that suits a folder, a crate, a program and a rules id.
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn parse(text: &str) -> Result<Name, String> {
        let Some(reason) = why_unusable(text) else {
            return Ok(Name(text.into()));
        };
        let mut message = format!("{text:?} cannot name a game: {reason}");
        if let Some(suggestion) = suggest(text) {
            message += &format!("; try `{suggestion}`");
        }
        Err(message)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returns a usable name that is close to `text`, if there is one.
fn suggest(text: &str) -> Option<String> {
    let plain = text.to_lowercase().replace(['_', ' '], "-");
    let longer = format!("{plain}-game");
    [plain, longer].into_iter().find(|name| why_unusable(name).is_none())
}

fn why_unusable(text: &str) -> Option<String> {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if text.contains(['/', '\\']) || text.starts_with('.') {
        Some("it is a path; go to the folder that is to hold the game, and give only a name".into())
    } else if !text.starts_with(|first: char| first.is_ascii_lowercase())
        || !text.bytes().all(is_plain)
    {
        Some("start with a letter, and use only a to z, digits and hyphens".into())
    } else if text.len() > MAX_LENGTH {
        Some(format!("it is longer than {MAX_LENGTH} characters"))
    } else if text.starts_with("tickwright-") {
        Some("names that start with `tickwright-` are the engine's".into())
    } else {
        let (what, _) = TAKEN.iter().find(|(_, names)| names.split(' ').any(|it| it == text))?;
        Some(format!("it is {what}"))
    }
}
