//! What the scene is handed: the state with the tables already looked up.

use serde::{Deserialize, Serialize};
use tickwright::{Mpx, Seat};

use crate::fighter::{Action, Combo, Fighter, MAX_HEALTH, MAX_METER};
use crate::game::{SUPER_FREEZE_TICKS, TICKS_PER_SECOND};
use crate::geometry::Rect;
use crate::moves::{Effect, MovePart, Stance};
use crate::projectile::Projectile;
use crate::round::{INTRO_TICKS, OUTRO_TICKS, Phase, full_clock};
use crate::training::Tally;
use crate::{Dummy, FighterId, MoveId, Overtime, ProjectileId, StageId};

/// One moment of a match. Lengths are in milli-pixels from the middle of the floor, with y up.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Picture {
    /// The two fighters, in seat order.
    fighters: [FighterPicture; 2],
    projectiles: Vec<ProjectilePicture>,
    /// Every box that counts on this tick, where it is on the stage.
    boxes: Vec<BoxPicture>,
    stage: StageId,
    phase: Phase,
    /// How much of the phase has passed, from 0 to 1.
    phase_progress: f32,
    round: u8,
    /// Whether this round decides the match, whoever wins it.
    final_round: bool,
    rounds_to_win: u8,
    /// The round's clock, rounded up. Training has none.
    seconds_left: Option<u16>,
    /// Whether the fight is frozen by a hit or a block.
    hitstop: bool,
    super_freeze: Option<SuperFreeze>,
    pause: Option<Pause>,
    training: Option<TrainingPicture>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct FighterPicture {
    id: FighterId,
    x: Mpx,
    y: Mpx,
    vx: Mpx,
    vy: Mpx,
    /// The way the fighter faces: 1 is to the right, and -1 to the left.
    facing: i32,
    stance: Stance,
    guarding: bool,
    invulnerable: bool,
    action: Action,
    /// How much of a timed action has passed, from 0 to 1.
    progress: f32,
    attack: Option<AttackPicture>,
    health: u16,
    max_health: u16,
    meter: u16,
    max_meter: u16,
    /// The combo that this fighter is dealing, from its first hit until the other recovers.
    combo: Option<Combo>,
    wins: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct AttackPicture {
    id: MoveId,
    part: MovePart,
    /// How much of `part` has passed, from 0 to 1.
    progress: f32,
    /// Where the move hits, grabs or lets go of its projectile, from the feet as if facing right.
    hit_box: Rect,
}

/// A thrown thing in flight. `x` and `y` are its middle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectilePicture {
    seat: Seat,
    id: ProjectileId,
    x: Mpx,
    y: Mpx,
    vx: Mpx,
    vy: Mpx,
    /// Ticks since the projectile was thrown.
    age: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct BoxPicture {
    seat: Seat,
    kind: BoxKind,
    rect: Rect,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum BoxKind {
    Push,
    Hurt,
    Hit,
    Throw,
}

/// The fight stands still while a super is announced.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SuperFreeze {
    /// Whose super it is, in seat order.
    seats: [bool; 2],
    /// How much of the freeze has passed, from 0 to 1.
    progress: f32,
}

/// The match is waiting for a player. If both are away, this is the one nearer to a forfeit.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pause {
    seat: Seat,
    /// The seconds until the absent player forfeits, rounded up.
    seconds_left: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TrainingPicture {
    dummy: Dummy,
    /// How many ticks before the dummy seat 0 could act after the last exchange, once both can.
    advantage: Option<i8>,
    /// What each seat did to the other in the last exchange, if any of its moves touched.
    exchange: [Option<Tally>; 2],
}

impl Picture {
    pub(crate) fn of(state: &Overtime) -> Picture {
        let settings = state.settings;
        let training = &state.training;
        let phase_progress = match state.phase {
            Phase::Intro => fraction(state.phase_ticks, INTRO_TICKS),
            Phase::Fight => 1.0 - fraction(state.clock_ticks, full_clock(settings)),
            Phase::Outro => fraction(state.phase_ticks, OUTRO_TICKS),
            Phase::Over => 1.0,
        };
        let in_play = matches!(state.phase, Phase::Intro | Phase::Fight) && !settings.training;
        let thrown = Seat::all(2).zip(&state.projectiles);
        Picture {
            fighters: [Seat(0), Seat(1)].map(|seat| FighterPicture::of(state, seat)),
            projectiles: thrown
                .filter_map(|(seat, projectile)| ProjectilePicture::of(projectile, seat))
                .collect(),
            boxes: BoxPicture::all(state),
            stage: settings.stage,
            phase: state.phase,
            phase_progress,
            round: state.round,
            final_round: in_play
                && state.wins.iter().all(|wins| wins + 1 == settings.rounds_to_win),
            rounds_to_win: settings.rounds_to_win,
            seconds_left: (!settings.training)
                .then(|| state.clock_ticks.div_ceil(TICKS_PER_SECOND)),
            hitstop: state.hitstop_ticks > 0,
            super_freeze: SuperFreeze::of(state),
            pause: Pause::of(state),
            training: settings.training.then(|| TrainingPicture {
                dummy: training.dummy,
                advantage: training.advantage(),
                exchange: training.exchange(),
            }),
        }
    }
}

impl FighterPicture {
    fn of(state: &Overtime, seat: Seat) -> FighterPicture {
        let fighter = &state.fighters[seat.index()];
        let attack = fighter.current_move().map(|move_data| {
            let (part, ticks, length) = fighter.part(move_data);
            AttackPicture {
                id: move_data.id,
                part,
                progress: fraction(ticks, length),
                hit_box: move_data.hit_box,
            }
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
            invulnerable: fighter.is_invulnerable(),
            action: fighter.action,
            progress: fraction(fighter.age, fighter.duration),
            attack,
            health: fighter.health,
            max_health: MAX_HEALTH,
            meter: fighter.meter,
            max_meter: MAX_METER,
            combo: Some(state.opponent(seat).suffered).filter(|combo| combo.hits > 0),
            wins: state.wins[seat.index()],
        }
    }
}

impl ProjectilePicture {
    fn of(projectile: &Projectile, seat: Seat) -> Option<ProjectilePicture> {
        let (x, y) = projectile.bounds()?.centre();
        let speed = projectile.velocity()?;
        let id = projectile.flight()?.id;
        let age = projectile.age;
        Some(ProjectilePicture { seat, id, x, y, vx: speed.x, vy: speed.y, age })
    }
}

impl BoxPicture {
    fn all(state: &Overtime) -> Vec<BoxPicture> {
        let mut boxes = Vec::new();
        for (seat, fighter) in Seat::all(2).zip(&state.fighters) {
            let mut add = |kind, rect| boxes.push(BoxPicture { seat, kind, rect });
            add(BoxKind::Push, fighter.push_box());
            for rect in fighter.hurt_boxes() {
                add(BoxKind::Hurt, rect);
            }
            // A box that has touched stays on show, so that it can be seen during the hitstop.
            if let Some(move_data) = fighter.current_move()
                && fighter.part(move_data).0 == MovePart::Active
            {
                match move_data.effect {
                    Effect::Strike => add(BoxKind::Hit, fighter.place(move_data.hit_box)),
                    Effect::Throw { .. } => add(BoxKind::Throw, fighter.place(move_data.hit_box)),
                    Effect::Toss(_) => {}
                }
            }
            if let Some(rect) = state.projectiles[seat.index()].bounds() {
                add(BoxKind::Hit, rect);
            }
        }
        boxes
    }
}

impl SuperFreeze {
    fn of(state: &Overtime) -> Option<SuperFreeze> {
        let is_starting = |fighter: Fighter| {
            fighter.current_move().is_some_and(|move_data| move_data.id == MoveId::Super)
                && fighter.age == 0
        };
        (state.super_freeze_ticks > 0).then(|| SuperFreeze {
            seats: state.fighters.map(is_starting),
            progress: 1.0 - fraction(state.super_freeze_ticks, SUPER_FREEZE_TICKS),
        })
    }
}

impl Pause {
    fn of(state: &Overtime) -> Option<Pause> {
        let absent = Seat::all(2).zip(&state.attendance).filter(|(_, player)| player.absent);
        let (seat, player) = absent.min_by_key(|(_, player)| player.grace_ticks)?;
        let seconds_left = player.grace_ticks.div_ceil(TICKS_PER_SECOND);
        (state.phase != Phase::Over).then_some(Pause { seat, seconds_left })
    }
}

fn fraction<T: Into<f32>>(part: T, whole: T) -> f32 {
    part.into() / whole.into().max(1.0)
}
