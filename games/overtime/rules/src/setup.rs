//! What a match and its players start with.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{FighterId, StageId};

const ROUND_SECONDS: RangeInclusive<u8> = 5..=99;
const ROUNDS_TO_WIN: RangeInclusive<u8> = 1..=5;

/// What a whole match is set up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    /// The length of a round, from 5 to 99; by default 60.
    pub round_seconds: u8,
    /// The rounds that win the match, from 1 to 5; by default 2, which is best of three.
    pub rounds_to_win: u8,
    /// Where the match is fought.
    pub stage: StageId,
    /// Whether this is training, which has no clock and no knockouts. Health and meter come back,
    /// and seat 1 is a dummy.
    pub training: bool,
}

/// What each player brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The fighter that the player has picked.
    pub fighter: FighterId,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { round_seconds: 60, rounds_to_win: 2, stage: StageId::OpenPlan, training: false }
    }
}

impl Settings {
    pub(crate) fn check(self) -> Result<(), String> {
        within("roundSeconds", self.round_seconds, ROUND_SECONDS)?;
        within("roundsToWin", self.rounds_to_win, ROUNDS_TO_WIN)
    }
}

fn within(name: &str, value: u8, range: RangeInclusive<u8>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} must be from {} to {}, not {value}", range.start(), range.end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_out_of_range_are_refused_by_name() {
        let check = |round_seconds, rounds_to_win| {
            Settings { round_seconds, rounds_to_win, ..Settings::default() }.check()
        };
        assert_eq!(check(4, 2).unwrap_err(), "roundSeconds must be from 5 to 99, not 4");
        assert_eq!(check(60, 0).unwrap_err(), "roundsToWin must be from 1 to 5, not 0");
        assert_eq!((check(5, 1), check(99, 5)), (Ok(()), Ok(())));
    }

    #[test]
    fn fields_may_be_left_out_but_not_made_up() {
        let settings: Settings = serde_json::from_str(r#"{ "roundsToWin": 1 }"#).unwrap();
        assert_eq!(settings, Settings { rounds_to_win: 1, ..Settings::default() });
        assert_eq!(serde_json::from_str::<Options>("{}").unwrap(), Options::default());
        assert!(serde_json::from_str::<Settings>(r#"{ "rounds": 1 }"#).is_err());
        assert!(serde_json::from_str::<Settings>(r#"{ "stage": "roof" }"#).is_err());
        assert!(serde_json::from_str::<Options>(r#"{ "hat": 1 }"#).is_err());
        assert!(serde_json::from_str::<Options>(r#"{ "fighter": "nobody" }"#).is_err());
    }
}
