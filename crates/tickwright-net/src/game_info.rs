use serde::Serialize;
use tickwright_core::{Controls, Game, RulesId, Setup};

/// What a page needs to know about a game. Its seats are those of the default settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GameInfo {
    /// The game's name.
    pub name: &'static str,
    /// Which version of the game's rules this is.
    pub rules_id: RulesId,
    /// How many ticks run in a second.
    pub tick_rate: u32,
    /// The fewest players that a match starts with.
    pub min_seats: u8,
    /// The most players that a match holds.
    pub max_seats: u8,
    /// Whether players may take a free seat while a match runs.
    pub drop_in: bool,
    /// How many teams a match has; 0 if each plays alone.
    pub teams: u8,
    /// Whether the computer can play the game.
    pub has_bot: bool,
    /// The names of the game's buttons.
    pub buttons: &'static [&'static str],
    /// The names of the game's axes.
    pub axes: &'static [&'static str],
}

impl GameInfo {
    /// The facts about `G`, with its default settings.
    pub fn of<G: Game>() -> GameInfo {
        GameInfo::with_settings::<G>(&G::Settings::default())
    }

    /// The facts about `G`, with the seats that `settings` give it. Settings that the game refuses,
    /// which a hook may yet mend, count as the default.
    #[doc(hidden)]
    pub fn with_settings<G: Game>(settings: &G::Settings) -> GameInfo {
        let default = G::Settings::default();
        let settings = if G::check_settings(settings).is_ok() { settings } else { &default };
        let (min_seats, max_seats) = Setup::<G>::seat_range(settings).into_inner();
        GameInfo {
            name: G::NAME,
            rules_id: RulesId::of::<G>(),
            tick_rate: G::TICK_RATE,
            min_seats,
            max_seats,
            drop_in: G::is_drop_in(settings),
            teams: G::teams(settings),
            has_bot: G::bot(0, 0).is_some(),
            buttons: G::Controls::BUTTONS,
            axes: G::Controls::AXES,
        }
    }
}
