//! What a player wears. It changes nothing in play.

use serde::{Deserialize, Serialize};

/// What a player brings to a match.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// What they wear, which the server's `join` hook vouches for.
    pub look: Option<Look>,
}

/// Something to wear, which coins buy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// A ring of light.
    Halo,
    /// A golden crown.
    Crown,
}

impl Look {
    pub(crate) const ALL: [Look; 2] = [Look::Halo, Look::Crown];

    /// How many coins it costs.
    pub fn price(self) -> u32 {
        match self {
            Look::Halo => 20,
            Look::Crown => 30,
        }
    }
}
