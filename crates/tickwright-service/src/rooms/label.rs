use serde::{Deserialize, Serialize};

use crate::ticket::{hash_ticket, hex};

/// What the service knows of a room that the room does not. The journal keeps it as JSON, so a
/// field may be added, with a default, but never renamed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Label {
    /// The hash of its invitation code.
    pub(super) code: String,
    pub(crate) public: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) tag: String,
    /// Whether it waits for its first match even with nobody in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) kept_open: bool,
}

impl Label {
    pub(super) fn of_code(code: &str) -> Label {
        Label { code: hash_code(code), ..Label::default() }
    }

    /// A label that cannot be read makes the room private and unjoinable, which is safe.
    pub(crate) fn parse(json: &str) -> Label {
        serde_json::from_str(json).unwrap_or_default()
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a label holds only text and flags")
    }
}

pub(super) fn hash_code(code: &str) -> String {
    hex(&hash_ticket(code).0)
}
