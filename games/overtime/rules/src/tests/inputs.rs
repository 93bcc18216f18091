use super::*;
use crate::bot::pad_for_move;
use crate::geometry::Direction;
use crate::moves::Stance;

/// The first move that `seat` starts when it holds each of `steps`, split by commas, for `ticks`.
fn move_from(mut game: TestMatch, seat: u8, steps: &str, ticks: u32) -> Option<MoveId> {
    let mut events = steps.split(',').flat_map(|names| {
        game.hold(seat, names);
        game.run(ticks)
    });
    events.find_map(|event| if let Event::Swing { id, .. } = event { Some(id) } else { None })
}

fn apart() -> TestMatch {
    TestMatch::at(-400, 400)
}

#[test]
fn every_move_comes_out_of_the_press_and_the_motion_in_its_move_list() {
    for (spec, move_data) in
        ROSTER.iter().flat_map(|spec| spec.moves.iter().map(move |move_data| (spec, move_data)))
    {
        let game = TestMatch::between([spec.id; 2], -400, 400).charged();
        let mut pressed = game.clone();
        if move_data.id.stance() == Stance::Airborne {
            pressed.play([&[(1, "up")], &[]], 5);
        }
        pressed.0.hold(Seat(0), pad_for_move(move_data.id, Direction::Right));
        assert_eq!(
            pressed.run(1),
            [Event::Swing { seat: Seat(0), id: move_data.id, weight: move_data.id.weight() }]
        );

        let Some(arrows) = move_data.id.motion() else { continue };
        for (seat, forward, back, button) in
            [(0, "right", "left", "light"), (1, "left", "right", "heavy")]
        {
            let steps = arrows.chars().map(|arrow| match arrow {
                '→' => forward.into(),
                '↘' => format!("down {forward}"),
                '↓' => "down".into(),
                '↙' => format!("down {back}"),
                _ => back.into(),
            });
            let steps = format!("{} {button}", steps.collect::<Vec<String>>().join(","));
            assert_eq!(move_from(game.clone(), seat, &steps, 3), Some(move_data.id), "{steps}");
        }
    }
}

#[test]
fn each_step_of_a_motion_may_take_13_ticks() {
    let steps = "down, down right, right, right light";
    assert_eq!(move_from(apart(), 0, steps, 12), Some(MoveId::Special));
    assert_eq!(move_from(apart(), 0, steps, 13), Some(MoveId::StandLight));
}

#[test]
fn motions_are_told_apart_and_forgive_what_hands_do() {
    for (steps, id) in [
        ("right, , down, down right, right light", MoveId::Special),
        ("down, down right, right, light", MoveId::Special),
        ("right, , down, down right light", MoveId::DownSpecial),
        ("right, down right, down, down right light", MoveId::DownSpecial),
        ("down, right light", MoveId::StandLight),
        ("down left special", MoveId::DownSpecial),
        ("right special", MoveId::Special),
    ] {
        assert_eq!(move_from(apart(), 0, steps, 3), Some(id), "{steps}");
    }
}

#[test]
fn without_the_meter_a_supers_motion_gives_the_special() {
    let steps = "down, down right, right, , down, down right, right light";
    assert_eq!(move_from(apart(), 0, steps, 3), Some(MoveId::Special));
    assert_eq!(move_from(apart().charged(), 0, steps, 3), Some(MoveId::Super));
}

#[test]
fn in_a_jump_a_motion_gives_the_jumps_own_attack() {
    let steps = "up, up, down, down right, right light";
    assert_eq!(move_from(apart(), 0, steps, 3), Some(MoveId::JumpLight));
}

#[test]
fn a_motion_made_during_hitstop_cancels() {
    let script = [(1, "heavy"), (11, "down"), (13, "down right"), (15, "right light")];
    assert_eq!(
        TestMatch::close().play([&script, &[]], 40),
        ["10: 0 hit StandHeavy 80", "32: 0 hit Special 76"]
    );
}
