use std::collections::HashSet;

use tickwright::Bot;

use super::*;
use crate::bot::HAND_TICKS;

type Player = Box<dyn Bot<Overtime>>;

fn bot(level: u8, seed: u64) -> Player {
    Overtime::bot(level, seed).unwrap()
}

/// Plays a match out, showing `watch` what seat 0 held on each tick and what happened. Returns
/// whether seat 0 won.
fn play(
    fighters: [FighterId; 2],
    mut players: [Player; 2],
    mut watch: impl FnMut(Pad, &[Event]),
) -> bool {
    let mut bout = Bout::with(Settings::default(), fighters);
    while !bout.0.is_over() {
        let pads = [Seat(0), Seat(1)].map(|seat| players[seat.index()].play(bout.state(), seat));
        Seat::all(2).zip(pads).for_each(|(seat, pad)| bout.0.hold(seat, pad));
        watch(pads[0], &bout.0.step());
    }
    bout.state().outcome().unwrap().winners() == [Seat(0)]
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
fn the_better_levels_beat_a_random_player() {
    let wins = [1, 2].map(|level| win_pct(level, 2, |seed| Box::new(masher(seed))));
    assert!(wins[0] >= 75 && wins[1] >= 90, "{wins:?}");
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
fn the_best_bot_lands_every_move_of_its_fighter_and_dashes() {
    for spec in &ROSTER {
        let (mut landed, mut dashed) = (HashSet::new(), false);
        for (seed, rival) in (0..12).zip(ROSTER.iter().cycle()) {
            play([spec.id, rival.id], [bot(2, seed), bot(2, seed + 1000)], |_, events| {
                for event in events {
                    dashed |= *event == Event::Dash { seat: Seat(0) };
                    if let Event::Hit(contact) = event
                        && contact.attacker == Seat(0)
                    {
                        landed.insert(contact.id as usize);
                    }
                }
            });
        }
        assert!(dashed && landed.len() == MoveId::COUNT, "{}: {landed:?}", spec.name);
    }
}

#[test]
fn a_bot_changes_what_it_holds_at_a_persons_pace() {
    let (mut held, mut held_ticks, mut changes) = (Pad::default(), 0, 0);
    play([Intern; 2], [bot(2, 1), bot(2, 2)], |pad, _| {
        held_ticks += 1;
        if pad != held {
            assert!(held_ticks >= u32::from(HAND_TICKS));
            (held, held_ticks, changes) = (pad, 0, changes + 1);
        }
    });
    assert!(changes > 100);
}

#[test]
fn each_level_takes_its_delay_to_notice_anything() {
    // Twins watch a fighter who stands still, until one of them is shown an attack.
    let noticed_after = |level, seed, buttons| {
        let still = Bout::between([Auditor, Intern], -130, 130);
        let (mut twins, mut moving) = ([bot(level, seed), bot(level, seed)], still.clone());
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
