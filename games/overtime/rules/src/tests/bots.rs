use std::collections::HashSet;

use tickwright::Bot;

use super::*;
use crate::bot::{MIN_HOLD_TICKS, pad_for_move, walk};
use crate::moves::{Effect, Move, Stance};

type Player = Box<dyn Bot<Overtime>>;

fn bot(level: u8, seed: u64) -> Player {
    Overtime::bot(level, seed).unwrap()
}

/// A player who walks into range and does `move_data` over and over, jumping in if it needs to.
fn one_trick(move_data: &Move) -> Player {
    let id = move_data.id;
    let mut tick = 0;
    let range = match move_data.effect {
        Effect::Toss(_) => Mpx::px(420),
        _ if id.stance() == Stance::Airborne => Mpx::px(380),
        _ => {
            move_data.hit_box.right
                + Mpx::px(40)
                + move_data.travel.map_or(Mpx::ZERO, |speed| speed.x * 8)
        }
    };
    Box::new(move |view: &Overtime, seat: Seat| {
        tick += 1;
        let me = view.fighters[seat.index()];
        let toward = view.toward(seat);
        let is_near = (view.opponent(seat).x - me.x).abs() < range;
        let jumps = id.stance() == Stance::Airborne;
        match is_near && (!jumps || me.vy < Mpx::ZERO) {
            true if tick % 8 < 4 => pad_for_move(id, toward),
            true => Pad::default(),
            false => Pad { up: is_near, ..walk(toward) },
        }
    })
}

/// A newcomer, who mostly walks forward and presses some attack five times a second.
fn newcomer(seed: u64) -> Player {
    let mut rng = Rng::new(seed);
    let mut pad = Pad::default();
    let mut tick = 0;
    Box::new(move |view: &Overtime, seat: Seat| {
        tick += 1;
        let toward = view.toward(seat);
        let is_near = (view.opponent(seat).x - view.fighters[seat.index()].x).abs() < Mpx::px(260);
        if tick % 12 == 0 && is_near {
            pad = pad_for_move(rng.pick(&ROSTER[0].moves).unwrap().id, toward);
        } else if tick % 6 == 0 {
            pad = walk(toward);
        }
        pad
    })
}

/// Plays a match out, showing `watch` what seat 0 held on each tick and what happened. Returns
/// whether seat 0 won.
fn play(
    fighters: [FighterId; 2],
    mut players: [Player; 2],
    mut watch: impl FnMut(Pad, &[Event]),
) -> bool {
    let mut game = TestMatch::with(Settings::default(), fighters);
    while !game.0.is_over() {
        let pads = [Seat(0), Seat(1)].map(|seat| players[seat.index()].play(game.state(), seat));
        for (seat, pad) in Seat::all(2).zip(pads) {
            game.0.hold(seat, pad);
        }
        watch(pads[0], &game.0.step());
    }
    game.state().outcome().unwrap().winners() == [Seat(0)]
}

/// The share of matches, in percent, that a bot wins over `rounds` of all nine pairings.
fn win_pct(level: u8, rounds: usize, rival: impl Fn(u64) -> Player) -> usize {
    let matches = (0..).zip((0..rounds).flat_map(|_| pairings()));
    let wins =
        matches.filter(|&(seed, it)| play(it, [bot(level, seed), rival(seed + 1000)], |_, _| {}));
    100 * wins.count() / (9 * rounds)
}

#[test]
fn there_are_three_levels() {
    assert!(Overtime::bot(2, 0).is_some() && Overtime::bot(3, 0).is_none());
}

#[test]
fn every_level_always_beats_an_idle_player() {
    let idle = |_| -> Player { Box::new(|_: &Overtime, _| Pad::default()) };
    assert_eq!([0, 1, 2].map(|level| win_pct(level, 1, idle)), [100; 3]);
}

#[test]
fn a_newcomer_can_beat_the_first_level_but_seldom_the_second() {
    let wins = [0, 1].map(|level| win_pct(level, 3, newcomer));
    assert!((15..=60).contains(&wins[0]) && wins[1] >= 75, "{wins:?}");
}

#[test]
fn no_single_move_beats_the_best_bot() {
    for spec in &ROSTER {
        for move_data in &spec.moves {
            let wins = (0..6).zip(ROSTER.iter().cycle()).filter(|&(seed, own)| {
                play([own.id, spec.id], [bot(2, seed), one_trick(move_data)], |_, _| {})
            });
            assert!(wins.count() >= 4, "{}", move_data.name);
        }
    }
}

#[test]
fn each_level_beats_the_one_below_seven_times_in_ten() {
    let wins = [1, 2].map(|level| win_pct(level, 4, |seed| bot(level - 1, seed)));
    assert!(wins.iter().all(|&wins| wins >= 70), "{wins:?}");
}

#[test]
fn no_pairing_is_worse_than_65_to_35_between_the_best_bots() {
    let wins = [[Intern, Auditor], [Auditor, Boss], [Boss, Intern]].map(|fighters| {
        (0..60)
            .filter(|&seed| play(fighters, [bot(2, seed), bot(2, seed + 1000)], |_, _| {}))
            .count()
    });
    assert!(wins.iter().all(|wins| (21..=39).contains(wins)), "of 60: {wins:?}");
}

#[test]
fn the_best_bot_uses_every_move_of_its_fighter_and_dashes() {
    for spec in &ROSTER {
        let mut used = HashSet::new();
        let mut dashed = false;
        for (seed, rival) in (0..15).zip(ROSTER.iter().cycle()) {
            play([spec.id, rival.id], [bot(2, seed), bot(2, seed + 1000)], |_, events| {
                for event in events {
                    dashed |= *event == Event::Dash { seat: Seat(0) };
                    if let Event::Swing { seat: Seat(0), id, .. } = *event {
                        used.insert(id as usize);
                    }
                }
            });
        }
        assert!(dashed && used.len() == MoveId::COUNT, "{}: {used:?}", spec.name);
    }
}

#[test]
fn a_bot_changes_what_it_holds_at_a_persons_pace() {
    let mut held = Pad::default();
    let mut held_ticks = 0;
    let mut changes = 0;
    play([Intern; 2], [bot(2, 1), bot(2, 2)], |pad, _| {
        held_ticks += 1;
        if pad != held {
            assert!(held_ticks >= u32::from(MIN_HOLD_TICKS));
            held = pad;
            held_ticks = 0;
            changes += 1;
        }
    });
    assert!(changes > 100);
}

#[test]
fn each_level_takes_its_delay_to_notice_anything() {
    // Twins watch a fighter who stands still, until one of them is shown an attack.
    let noticed_after = |level, seed, buttons| {
        let still = TestMatch::between([Auditor, Intern], -130, 130);
        let mut twins = [bot(level, seed), bot(level, seed)];
        let mut moving = still.clone();
        (-30..60).find(|&tick| {
            moving.hold(0, if tick >= 0 { buttons } else { "" });
            moving.run(1);
            twins[0].play(still.state(), Seat(1)) != twins[1].play(moving.state(), Seat(1))
        })
    };
    for (level, delay) in [(0, 28), (1, 20), (2, 14)] {
        let trials = (0..60).flat_map(|seed| ["up right", "right heavy"].map(|it| (seed, it)));
        let quickest = trials.filter_map(|(seed, it)| noticed_after(level, seed, it)).min();
        assert_eq!(quickest, Some(delay));
    }
}
