//! What the scene is handed: the state with the tables already looked up.

use serde::Serialize;
use tickwright::Mpx;

use crate::fighter::{Action, Fighter};
use crate::game::TICKS_PER_SECOND;
use crate::geometry::Rect;
use crate::moves::{MovePart, Stance};
use crate::round::{INTRO_TICKS, OUTRO_TICKS, Phase, full_clock};
use crate::{FighterId, MoveId, Overtime};

/// One moment of a match. Lengths are in milli-pixels from the middle of the floor, with y up.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Picture {
    /// In seat order.
    fighters: [FighterPicture; 2],
    phase: Phase,
    /// How much of the phase has passed, from 0 to 1.
    phase_progress: f32,
    round: u8,
    /// Whether this round decides the match, whoever wins it.
    final_round: bool,
    rounds_to_win: u8,
    /// The round's clock, rounded up.
    seconds_left: u16,
    /// Whether the fight is frozen by a hit or a block.
    hitstop: bool,
    pause: Option<Pause>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FighterPicture {
    id: FighterId,
    #[cfg_attr(test, ts(type = "number"))]
    x: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    y: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    vx: Mpx,
    #[cfg_attr(test, ts(type = "number"))]
    vy: Mpx,
    /// 1 is to the right.
    #[cfg_attr(test, ts(type = "1 | -1"))]
    facing: i32,
    stance: Stance,
    guarding: bool,
    action: Action,
    /// How much of a timed action has passed, from 0 to 1.
    progress: f32,
    attack: Option<AttackPicture>,
    health: u16,
    max_health: u16,
    wins: u8,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AttackPicture {
    id: MoveId,
    part: MovePart,
    /// How much of that part has passed, from 0 to 1.
    progress: f32,
    /// Where the move hits while active, from the fighter's feet as if facing right.
    hit_box: Rect,
}

/// The match is waiting for a player. If both are away, this is the one nearer to a forfeit.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Pause {
    seat: usize,
    /// Until that player forfeits, rounded up.
    seconds_left: u16,
}

impl Picture {
    pub(crate) fn of(state: &Overtime) -> Picture {
        let rounds_to_win = state.settings.rounds_to_win;
        let phase_progress = match state.phase {
            Phase::Intro => share(state.phase_ticks, INTRO_TICKS),
            Phase::Fight => 1.0 - share(state.clock_ticks, full_clock(state.settings)),
            Phase::Outro => share(state.phase_ticks, OUTRO_TICKS),
            Phase::Over => 1.0,
        };
        let in_play = matches!(state.phase, Phase::Intro | Phase::Fight);
        Picture {
            fighters: [0, 1]
                .map(|seat| FighterPicture::of(&state.fighters[seat], state.wins[seat])),
            phase: state.phase,
            phase_progress,
            round: state.round,
            final_round: in_play && state.wins.iter().all(|wins| wins + 1 == rounds_to_win),
            rounds_to_win,
            seconds_left: state.clock_ticks.div_ceil(TICKS_PER_SECOND),
            hitstop: state.hitstop_ticks > 0,
            pause: Pause::of(state),
        }
    }
}

impl FighterPicture {
    fn of(fighter: &Fighter, wins: u8) -> FighterPicture {
        let attack = fighter.attack().map(|row| {
            let (part, ticks, length) = row.part(fighter.age);
            AttackPicture { id: row.id, part, progress: share(ticks, length), hit_box: row.hit_box }
        });
        FighterPicture {
            id: fighter.id,
            x: fighter.x,
            y: fighter.y,
            vx: fighter.vx,
            vy: fighter.vy,
            facing: fighter.facing.sign(),
            stance: fighter.stance,
            guarding: fighter.guarding,
            action: fighter.action,
            progress: share(fighter.age, fighter.duration),
            attack,
            health: fighter.health,
            max_health: fighter.spec().health,
            wins,
        }
    }
}

impl Pause {
    fn of(state: &Overtime) -> Option<Pause> {
        let absent = state.attendance.iter().enumerate().filter(|(_, player)| player.absent);
        let (seat, player) = absent.min_by_key(|(_, player)| player.grace_ticks)?;
        let seconds_left = player.grace_ticks.div_ceil(TICKS_PER_SECOND);
        (state.phase != Phase::Over).then_some(Pause { seat, seconds_left })
    }
}

fn share<T: Into<f32>>(part: T, whole: T) -> f32 {
    part.into() / whole.into().max(1.0)
}
