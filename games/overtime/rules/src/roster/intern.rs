use tickwright::Mpx;

use super::{FighterId, FighterSpec};
use crate::geometry::Rect;
use crate::moves::{Height, Move, MoveId};
use crate::projectile::{Flight, ProjectileId};

const COFFEE: Flight = Flight::level(ProjectileId::Coffee, 11).lasting(22);

pub(super) const INTERN: FighterSpec = FighterSpec {
    id: FighterId::Intern,
    name: "The Intern",
    style: "Rushdown",
    about: "Fast, eager and unpaid. Gets in close and does not let up.",
    forward_speed: Mpx::px(6),
    backward_speed: Mpx(4500),
    dash_speed: Mpx::px(21),
    jump_vx: Mpx(7500),
    jump_vy: Mpx::px(24),
    half_width: Mpx::px(44),
    standing_box: Rect::px([-44, 44], [0, 280]),
    crouching_box: Rect::px([-44, 52], [0, 195]),
    airborne_box: Rect::px([-42, 42], [50, 260]),
    moves: [
        Move::new(MoveId::StandLight, "Quick Question", [4, 3, 9])
            .about("The fastest move in the office. Links into itself up close.")
            .hit_box([40, 140], [170, 235])
            .limb(120)
            .damage(35)
            .stun(17, 11, 8),
        Move::new(MoveId::StandHeavy, "Hard Deadline", [9, 3, 17])
            .about("A side kick that leads into any special.")
            .hit_box([50, 190], [140, 205])
            .limb(170)
            .damage(80)
            .stun(22, 16, 11),
        Move::new(MoveId::CrouchLight, "Fine Print", [5, 3, 10])
            .about("A quick low kick that starts a combo.")
            .hit_box([40, 155], [0, 55])
            .limb(135)
            .height(Height::Low)
            .damage(30)
            .stun(15, 10, 8),
        Move::new(MoveId::CrouchHeavy, "Budget Cut", [9, 3, 23])
            .about("A sweep. Knocks down, and is punished if blocked.")
            .hit_box([40, 195], [0, 55])
            .limb(175)
            .height(Height::Low)
            .damage(80)
            .stun(15, 15, 9)
            .launch(4, 9),
        Move::new(MoveId::JumpLight, "Drop-In", [4, 8, 6])
            .about("A quick punch that wins in the air.")
            .hit_box([30, 130], [85, 165])
            .limb(105)
            .height(Height::High)
            .damage(40)
            .stun(16, 11, 6),
        Move::new(MoveId::JumpHeavy, "Circle Back", [7, 7, 12])
            .about("A split kick that also hits behind, to cross up.")
            .hit_box([-70, 125], [10, 95])
            .limb(95)
            .height(Height::High)
            .damage(75)
            .stun(22, 15, 7),
        Move::new(MoveId::Overhead, "Top-Down Review", [20, 3, 15])
            .about("An axe kick that must be blocked standing.")
            .hit_box([40, 165], [110, 280])
            .limb(140)
            .height(Height::High)
            .damage(65)
            .stun(21, 15, 9),
        Move::new(MoveId::Throw, "Onboarding", [5, 2, 20])
            .about("Beats a block. Hold back to change sides.")
            .hit_box([0, 95], [60, 200])
            .throw(24)
            .damage(110)
            .launch(8, 13),
        Move::new(MoveId::Special, "Coffee Run", [11, 12, 18])
            .about("Dashes in fist first. Safer from further away.")
            .hit_box([30, 125], [130, 220])
            .limb(105)
            .travel(24, 0)
            .damage(85)
            .stun(19, 19, 9)
            .launch(7, 11),
        Move::new(MoveId::BackSpecial, "Hot Take", [12, 1, 23])
            .about("A short splash of coffee that stops other thrown things.")
            .hit_box([60, 150], [150, 220])
            .toss(COFFEE)
            .damage(55)
            .stun(24, 21, 11),
        Move::new(MoveId::DownSpecial, "Career Ladder", [5, 8, 38])
            .about("A rising uppercut that cannot be hit as it starts.")
            .hit_box([10, 115], [130, 330])
            .travel(3, 20)
            .invulnerable()
            .damage(100)
            .stun(18, 18, 8)
            .launch(4, 20),
        Move::new(MoveId::Super, "All-Nighter", [6, 25, 26])
            .about("Five punches at a run, or fewer from afar. Catches a falling opponent.")
            .hit_box([20, 150], [70, 260])
            .travel(27, 0)
            .invulnerable()
            .damage(70)
            .hits(5)
            .stun(20, 14, 7)
            .launch(10, 17),
    ],
};
