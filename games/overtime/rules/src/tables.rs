//! The fixed data that a page can read, with each fighter's move list worked out from its table.

use serde::Serialize;
use tickwright::Mpx;

use crate::bot::LEVEL_NAMES;
use crate::fighter::Combo;
use crate::moves::{Effect, Height, Hold, Move, Stance};
use crate::pad::Button;
use crate::projectile::REHIT_TICKS;
use crate::roster::{FighterSpec, ROSTER};
use crate::stage::WALL;
use crate::{MoveId, StageId};

pub(crate) static STAGES: [StageSpec; 2] = [
    StageSpec { id: StageId::OpenPlan, name: "Open Plan" },
    StageSpec { id: StageId::Boardroom, name: "The Boardroom" },
];

/// The fixed data. Lengths are in milli-pixels.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tables {
    /// How far from the middle a fighter's feet may go.
    wall: Mpx,
    stages: &'static [StageSpec],
    /// The names of the computer's levels, from level 0.
    bot_levels: &'static [&'static str],
    fighters: &'static [FighterSpec],
    /// What to tell a player of each fighter's moves, in the order of `fighters`.
    move_lists: Vec<Vec<MoveCard>>,
}

#[derive(Serialize)]
pub(crate) struct StageSpec {
    pub(crate) id: StageId,
    name: &'static str,
}

/// A line of the move list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MoveCard {
    id: MoveId,
    name: &'static str,
    about: &'static str,
    /// What to hold while pressing `button`.
    hold: Option<Hold>,
    button: Button,
    /// The move's motion input, if it has one: these arrows as if facing right, then light or
    /// heavy.
    motion: Option<&'static str>,
    /// How the move is blocked. A throw cannot be.
    pub(crate) height: Option<Height>,
    /// The damage of all the move's hits together.
    pub(crate) damage: u16,
    pub(crate) startup_ticks: u8,
    pub(crate) active_ticks: u8,
    pub(crate) recovery_ticks: u8,
    /// Whether the move knocks down someone who is on the ground.
    pub(crate) knocks_down: bool,
    /// How many ticks sooner the attacker can act after a hit at point-blank range. A move that
    /// knocks down, or is made in the air, has no such figure.
    pub(crate) on_hit: Option<i8>,
    /// How many ticks sooner the attacker can act after the move is blocked at point-blank range.
    pub(crate) on_block: Option<i8>,
}

impl Tables {
    pub(crate) fn new() -> Tables {
        let move_list = |spec: &FighterSpec| spec.moves.iter().map(MoveCard::of).collect();
        Tables {
            wall: WALL,
            stages: &STAGES,
            bot_levels: &LEVEL_NAMES,
            fighters: &ROSTER,
            move_lists: ROSTER.iter().map(move_list).collect(),
        }
    }
}

impl MoveCard {
    pub(crate) fn of(move_data: &Move) -> MoveCard {
        let mut whole = Combo::NONE;
        for _ in 0..move_data.hits {
            whole.add(move_data.damage);
        }
        let ticks_a_hit = match move_data.effect {
            Effect::Toss(_) => REHIT_TICKS,
            _ => move_data.active_ticks / move_data.hits,
        };
        let busy_ticks =
            move_data.total_ticks() - move_data.startup_ticks - (move_data.hits - 1) * ticks_a_hit;
        let is_measured = move_data.id.stance() != Stance::Airborne && !move_data.is_throw();
        let advantage = |stun_ticks: u8| is_measured.then(|| stun_ticks as i8 - busy_ticks as i8);
        let (hold, button) = move_data.id.input();
        MoveCard {
            id: move_data.id,
            name: move_data.name,
            about: move_data.about,
            hold,
            button,
            motion: move_data.id.motion(),
            height: (!move_data.is_throw()).then_some(move_data.height),
            damage: whole.damage,
            startup_ticks: move_data.startup_ticks,
            active_ticks: move_data.active_ticks,
            recovery_ticks: move_data.recovery_ticks,
            knocks_down: move_data.launch.is_some(),
            on_hit: advantage(move_data.hit_stun_ticks).filter(|_| move_data.launch.is_none()),
            on_block: advantage(move_data.block_stun_ticks),
        }
    }
}
