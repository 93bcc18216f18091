//! Finding, naming and healing a client whose state has gone its own way.

use tickwright_core::{Seat, Tick};
use tickwright_net::{Report, RoomSpec};

use crate::bench::{Bench, part};
use crate::games::Tally;
use crate::table::*;

fn glitching_every(ticks: u32) -> RoomSpec<Tally> {
    let mut spec = RoomSpec::default();
    spec.settings = ticks;
    spec
}

#[test]
fn a_desync_heals_and_both_ends_learn_the_tick_and_the_field() {
    let (mut network, [player, _]) = duel_in(glitching_every(1000), device_at(100));
    network.run_for(secs(16));
    assert!(network.converge());
    let [desync] = &network.log(player).desyncs[..] else { panic!("not one desync") };
    assert_eq!((desync.tick, &desync.fields[..]), (Tick(1020), &["counts[1]: 1 != 0".into()][..]));
    assert_eq!((drawn(&network, player).counts, network.log(player).dials.len()), ([0, 0], 1));

    let id = network.room().match_id();
    let report =
        Report::Desync { id, seat: Seat(0), tick: desync.tick, fields: desync.fields.clone() };
    assert_eq!(network.drain_reports().filter(|it| *it == report).count(), 1);
}

#[test]
fn a_game_that_never_agrees_stays_playable_and_loses_no_press() {
    let (mut network, players) = duel_in(glitching_every(1), device_at(150));
    for player in players {
        network.mash(player);
    }
    network.run_for(secs(20));
    for log in players.map(|player| network.log(player)) {
        assert!((18..=23).contains(&log.desyncs.len()), "{}", log.desyncs.len());
        assert_eq!((log.dials.len(), log.lost_presses), (1, 0));
    }
}

#[test]
fn a_whole_state_is_sent_at_most_once_a_second() {
    let mut bench = Bench::<Tally>::playing();
    for _ in 0..180 {
        bench.send(0, &[4]);
        bench.wake(1);
    }
    assert_eq!(bench.take(0).iter().filter(|message| message[0] == 2).count(), 3);
}

#[test]
fn a_report_that_follows_no_whole_state_is_not_passed_on() {
    let mut bench = Bench::<Tally>::playing();
    bench.outbox.drain_reports().for_each(drop);
    bench.send(0, &part(7, 5, &[1, 1, b'x']));
    assert_eq!((bench.outbox.drain_reports().count(), bench.reason(0)), (0, None));
}
