use tickwright::Mpx;

use super::{FighterId, FighterSpec};
use crate::geometry::Rect;
use crate::moves::{Height, Move, MoveId};
use crate::projectile::{Flight, ProjectileId};

const PAPER_PLANE: Flight = Flight::level(ProjectileId::PaperPlane, 11);
const CALCULATOR: Flight = Flight::level(ProjectileId::Calculator, 7).lobbed(17);
const PAPER_STORM: Flight = Flight::level(ProjectileId::PaperStorm, 13);

pub(super) const AUDITOR: FighterSpec = FighterSpec {
    id: FighterId::Auditor,
    name: "The Auditor",
    style: "Zoner",
    about: "Keeps everyone at ruler's length, and buries them in paperwork.",
    forward_speed: Mpx(4500),
    backward_speed: Mpx(4500),
    dash_speed: Mpx::px(19),
    jump_vx: Mpx(6500),
    jump_vy: Mpx::px(25),
    half_width: Mpx::px(44),
    standing_box: Rect::px([-44, 44], [0, 315]),
    crouching_box: Rect::px([-44, 52], [0, 215]),
    airborne_box: Rect::px([-42, 42], [50, 290]),
    moves: [
        Move::new(MoveId::StandLight, "Tick Box", [6, 3, 11])
            .about("A poke with the ruler, which cannot itself be hit.")
            .hit_box([40, 185], [170, 225])
            .limb(120)
            .damage(35)
            .stun(17, 12, 9),
        Move::new(MoveId::StandHeavy, "Long Division", [12, 3, 20])
            .about("The longest reach in the office.")
            .hit_box([50, 260], [160, 215])
            .limb(190)
            .damage(80)
            .stun(23, 17, 12),
        Move::new(MoveId::CrouchLight, "Footnote", [6, 3, 12])
            .about("A long poke at the ankles.")
            .hit_box([40, 190], [0, 55])
            .limb(125)
            .height(Height::Low)
            .damage(30)
            .stun(16, 11, 9),
        Move::new(MoveId::CrouchHeavy, "Bottom Line", [13, 3, 26])
            .about("A slow, long sweep that knocks down.")
            .hit_box([40, 255], [0, 50])
            .limb(180)
            .height(Height::Low)
            .damage(80)
            .stun(16, 16, 11)
            .launch(6, 9),
        Move::new(MoveId::JumpLight, "Margin Note", [5, 7, 8])
            .about("Holds the ruler out to stop a jump.")
            .hit_box([30, 190], [120, 185])
            .limb(115)
            .height(Height::High)
            .damage(40)
            .stun(16, 11, 7),
        Move::new(MoveId::JumpHeavy, "Double Entry", [9, 6, 13])
            .about("A slash below, from front to back, that can cross up.")
            .hit_box([-60, 160], [10, 100])
            .limb(100)
            .height(Height::High)
            .damage(75)
            .stun(22, 15, 8),
        Move::new(MoveId::Overhead, "Rubber Stamp", [22, 3, 16])
            .about("Denied. Must be blocked standing.")
            .hit_box([50, 175], [120, 290])
            .limb(145)
            .height(Height::High)
            .damage(70)
            .stun(21, 15, 11),
        Move::new(MoveId::Throw, "Clawback", [5, 2, 20])
            .about("Beats a block and makes room. Hold back to change sides.")
            .hit_box([0, 95], [60, 200])
            .throw(24)
            .damage(100)
            .launch(13, 14),
        Move::new(MoveId::Special, "Paper Trail", [13, 1, 30])
            .about("A paper plane that crosses the whole office.")
            .hit_box([70, 150], [160, 200])
            .toss(PAPER_PLANE)
            .damage(60)
            .stun(24, 21, 12),
        Move::new(MoveId::BackSpecial, "Rounding Up", [14, 1, 22])
            .about("Lobs a calculator to where a jump would be.")
            .hit_box([50, 106], [260, 316])
            .toss(CALCULATOR)
            .damage(70)
            .stun(26, 21, 9),
        Move::new(MoveId::DownSpecial, "Write-Off", [8, 5, 30])
            .about("An upward swing of the ledger that cannot be hit as it starts.")
            .hit_box([10, 140], [140, 390])
            .invulnerable()
            .damage(80)
            .stun(17, 17, 10)
            .launch(11, 16),
        Move::new(MoveId::Super, "Full Audit", [9, 1, 44])
            .about("A storm of forms that hits five times and goes through other thrown things.")
            .hit_box([50, 220], [50, 270])
            .toss(PAPER_STORM)
            .invulnerable()
            .damage(58)
            .hits(5)
            .stun(20, 14, 9)
            .launch(11, 15),
    ],
};
