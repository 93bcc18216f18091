//! From a match that has ended, and what simulating it again showed, to the result that is stored.

use std::collections::{BTreeMap, BTreeSet};

use tickwright_core::{Ending, Replay, ReplayError, Standing, Verdict, Verification};
use tickwright_net::{Departures, MatchId, Participant, SavedMatch};

use crate::model::{RoomLabel, SeatOwner};
use crate::store::{NewMatch, NewSeat};

const MAX_FIGURES: usize = 8;
const MAX_FIGURE_NAME_BYTES: usize = 32;

/// The result comes from simulating the replay, never from the room's word. Without that proof the
/// match is kept as no contest.
pub(super) fn result_of(
    saved: &SavedMatch,
    verification: Option<Verification>,
) -> Result<NewMatch, ReplayError> {
    let id = saved.id();
    let label = RoomLabel::parse(saved.label());
    let bytes = saved.replay();
    let replay = Replay::read(bytes.clone())?;
    let figures = verification.as_ref().map(|it| figures_of(id, it)).unwrap_or_default();
    let (ending, outcome) = match verification.map(|it| it.verdict) {
        Some(Verdict::Ok(ending, outcome)) => (ending, outcome),
        _ if replay.ending() == Some(Ending::NoContest) => (Ending::NoContest, None),
        verdict => {
            let why = verdict.map_or_else(|| "it was not simulated".into(), |it| it.to_string());
            tracing::error!(%id, why, "a replay does not verify, so its match is no contest");
            (Ending::NoContest, None)
        }
    };
    let departures = Departures::of(&replay, &label.resumed_at);
    let ranks = if label.ranked { departures.ranks(ending, outcome.as_ref()) } else { Vec::new() };
    let forfeits = departures.result(ending, outcome.as_ref(), label.ranked).forfeits;

    // Two requests at once can seat a player twice in a rated room. Only their first seat counts.
    let mut rated_players = BTreeSet::new();
    let mut seats = Vec::new();
    for (index, participant) in saved.participants().into_iter().enumerate() {
        let Some(Participant { name, account, bot, .. }) = participant else { continue };
        let standing = outcome.as_ref().and_then(|it| it.standings().get(index).copied());
        let player = account.as_deref().and_then(SeatOwner::player_in);
        seats.push(NewSeat {
            seat: index as u8,
            name,
            player: player.filter(|it| !label.ranked || rated_players.insert(it.clone())),
            bot,
            standing: standing.filter(|standing| *standing != Standing::UNPLACED),
            rank: ranks.get(index).copied().flatten(),
            forfeit: forfeits.get(index).copied().flatten(),
            figures: figures.get(index).cloned().unwrap_or_default(),
        });
    }
    Ok(NewMatch {
        id,
        rules: replay.rules().to_string(),
        ending,
        ticks: replay.ticks(),
        tick_rate: replay.tick_rate(),
        label,
        seats,
        replay: bytes.into(),
    })
}

/// Each seat's figures, or none at all if the rules gave more than a result holds.
fn figures_of(id: MatchId, verification: &Verification) -> Vec<BTreeMap<&'static str, i32>> {
    let Verification { verdict, panic, figures, .. } = verification;
    if let (Verdict::Ok(Ending::Result, _), Some(panic)) = (verdict, panic) {
        tracing::error!(%id, ?panic, "Game::figures panicked, so a result has none");
    }
    let fits = |figures: &Vec<(&str, i32)>| {
        figures.len() <= MAX_FIGURES
            && figures.iter().all(|(name, _)| name.len() <= MAX_FIGURE_NAME_BYTES)
    };
    if !figures.iter().all(fits) {
        tracing::error!(
            %id,
            "a result has no figures, as a seat may have {MAX_FIGURES} with names of \
             {MAX_FIGURE_NAME_BYTES} bytes"
        );
        return Vec::new();
    }
    figures.iter().map(|figures| figures.iter().copied().collect()).collect()
}
