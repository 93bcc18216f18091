use tickwright::Mpx;

use super::{FighterId, FighterSpec};
use crate::geometry::Rect;
use crate::moves::{Height, Move, MoveId};

pub(super) const BOSS: FighterSpec = FighterSpec {
    id: FighterId::Boss,
    name: "The Boss",
    style: "Grappler",
    about: "Slow to arrive and hard to leave. Only wants a quick word.",
    forward_speed: Mpx::px(4),
    backward_speed: Mpx::px(3),
    dash_speed: Mpx::px(17),
    jump_vx: Mpx::px(6),
    jump_vy: Mpx::px(24),
    half_width: Mpx::px(60),
    standing_box: Rect::px([-60, 60], [0, 330]),
    crouching_box: Rect::px([-60, 68], [0, 235]),
    airborne_box: Rect::px([-56, 56], [60, 300]),
    moves: [
        Move::new(MoveId::StandLight, "Memo", [6, 3, 11])
            .about("A backhand that leaves them in reach of a handshake.")
            .hit_box([50, 175], [170, 250])
            .limb(155)
            .damage(45)
            .stun(18, 14, 7),
        Move::new(MoveId::StandHeavy, "Pushback", [13, 4, 19])
            .about("A two-handed shove.")
            .hit_box([60, 225], [150, 250])
            .limb(200)
            .damage(105)
            .stun(25, 18, 11),
        Move::new(MoveId::CrouchLight, "Toe the Line", [7, 3, 11])
            .about("A low prod with an expensive shoe.")
            .hit_box([50, 180], [0, 55])
            .limb(160)
            .height(Height::Low)
            .damage(40)
            .stun(17, 12, 7),
        Move::new(MoveId::CrouchHeavy, "Downsizing", [13, 4, 25])
            .about("Clears the floor with a forearm, and knocks down.")
            .hit_box([50, 230], [0, 70])
            .limb(205)
            .height(Height::Low)
            .damage(105)
            .stun(17, 17, 9)
            .launch(3, 10),
        Move::new(MoveId::JumpLight, "Touch Base", [5, 8, 7])
            .about("A knee that stays out for a while.")
            .hit_box([30, 135], [60, 160])
            .limb(110)
            .height(Height::High)
            .damage(50)
            .stun(17, 12, 5),
        Move::new(MoveId::JumpHeavy, "Market Crash", [10, 9, 12])
            .about("A belly flop that lands on either side.")
            .hit_box([-85, 125], [20, 120])
            .limb(100)
            .height(Height::High)
            .damage(95)
            .stun(24, 16, 6),
        Move::new(MoveId::Overhead, "Final Warning", [23, 4, 17])
            .about("A hammer blow that must be blocked standing.")
            .hit_box([60, 200], [100, 300])
            .limb(175)
            .height(Height::High)
            .damage(90)
            .stun(23, 17, 9),
        Move::new(MoveId::Throw, "Team Building", [5, 2, 20])
            .about("A compulsory hug. Hold back to change sides.")
            .hit_box([0, 120], [60, 200])
            .throw(30)
            .damage(130)
            .launch(6, 13),
        Move::new(MoveId::Special, "Hostile Takeover", [16, 14, 19])
            .about("A shoulder charge that shrugs off one hit.")
            .hit_box([40, 135], [100, 270])
            .travel(23, 0)
            .armoured()
            .damage(100)
            .stun(20, 20, 7)
            .launch(7, 12),
        Move::new(MoveId::BackSpecial, "Firm Handshake", [7, 3, 34])
            .about("A long throw that cannot be escaped. Jump, or dash back.")
            .hit_box([0, 175], [60, 200])
            .throw(44)
            .damage(175)
            .launch(7, 14),
        Move::new(MoveId::DownSpecial, "Glass Ceiling", [9, 6, 29])
            .about("Both fists straight up. Cannot be hit as it starts.")
            .hit_box([-30, 135], [170, 420])
            .invulnerable()
            .damage(100)
            .stun(17, 17, 8)
            .launch(3, 19),
        Move::new(MoveId::Super, "Restructuring", [5, 12, 36])
            .about("A lunging throw that cannot be escaped, and can end a combo.")
            .hit_box([0, 150], [60, 200])
            .travel(19, 0)
            .invulnerable()
            .throw(64)
            .damage(330)
            .launch(8, 19),
    ],
};
