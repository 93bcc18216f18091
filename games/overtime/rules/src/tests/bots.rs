use tickwright::Bot;

use super::*;

type Player = Box<dyn Bot<Overtime>>;

fn bot(level: u8, seed: u64) -> Player {
    Overtime::bot(level, seed).unwrap()
}

/// Plays a match out, showing `watch` what each seat holds on each tick.
fn play(mut players: [Player; 2], mut watch: impl FnMut(Seat, Pad)) -> Vec<Seat> {
    let mut bout = Bout::new();
    while !bout.0.is_over() {
        for (seat, player) in Seat::all(2).zip(&mut players) {
            let pad = player.play(bout.state(), seat);
            watch(seat, pad);
            bout.0.hold(seat, pad);
        }
        bout.run(1);
    }
    bout.state().outcome().unwrap().winners()
}

/// How many of 40 matches a bot wins, taking each seat in turn.
fn wins_of_40(level: u8, rival: impl Fn(u64) -> Player) -> usize {
    let wins = |&seed: &u64| {
        let seat = Seat(seed as u8 % 2);
        let mut players = [bot(level, seed), rival(seed + 1000)];
        players.rotate_left(seat.index());
        play(players, |_, _| {}) == [seat]
    };
    (0..40).filter(wins).count()
}

#[test]
fn there_are_three_levels() {
    assert!(Overtime::bot(2, 0).is_some() && Overtime::bot(3, 0).is_none());
}

#[test]
fn every_level_always_beats_an_idle_player() {
    for level in 0..3 {
        assert_eq!(wins_of_40(level, |_| Box::new(|_: &Overtime, _| Pad::default())), 40);
    }
}

#[test]
fn every_level_usually_beats_a_random_player() {
    let wins = [0, 1, 2].map(|level| wins_of_40(level, |seed| Box::new(masher(seed))));
    assert!(wins[0] > 20 && wins[1] >= 32 && wins[2] >= 36, "{wins:?}");
}

#[test]
fn each_level_beats_the_one_below_seven_times_in_ten() {
    let wins = [1, 2].map(|level| wins_of_40(level, |seed| bot(level - 1, seed)));
    assert!(wins.iter().all(|&wins| wins >= 28), "{wins:?}");
}

#[test]
fn a_bot_changes_what_it_holds_at_most_every_8_ticks() {
    let (mut held, mut held_ticks, mut changes) = (Pad::default(), 0, 0);
    play([bot(2, 1), bot(2, 2)], |seat, pad| {
        if seat == Seat(0) {
            held_ticks += 1;
            if pad != held {
                assert!(held_ticks >= 8);
                (held, held_ticks, changes) = (pad, 0, changes + 1);
            }
        }
    });
    assert!(changes > 100);
}

#[test]
fn the_best_bot_takes_at_least_13_ticks_to_notice_anything() {
    // Twins watch a fighter who stands still, until one of them is shown a jump.
    let noticed_after = |seed| {
        let (mut twins, still) = ([bot(2, seed), bot(2, seed)], Bout::at(-130, 130));
        let mut jumping = Bout::at(-130, 130);
        (-30..60).find(|&tick| {
            jumping.hold(0, if tick >= 0 { "up right" } else { "" });
            jumping.run(1);
            twins[0].play(still.state(), Seat(1)) != twins[1].play(jumping.state(), Seat(1))
        })
    };
    let quickest = (0..50).filter_map(noticed_after).min().unwrap();
    assert!((13..20).contains(&quickest), "{quickest}");
}
