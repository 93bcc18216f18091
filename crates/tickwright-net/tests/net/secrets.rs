//! A game that narrows what each viewer sees.
//!
//! One script is played twice, with one hidden thing changed. If all that a connection is sent is
//! the same both times, to the byte and the moment, then it can have learnt nothing of that thing.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_net::sim::Network;
use tickwright_net::{
    Feed, Journal, Outbox, Pacing, PeerId, Phase, Player, Room, RoomId, RoomSpec,
};

use crate::bench::{Bench, HEARTBEAT, controls, part, ticket};
use crate::games::{Cards, Key};
use crate::table::*;

/// Everything that the rules keep from seat 1 and from spectators.
#[derive(Clone, Copy, Default)]
struct Hidden {
    seed: u8,
    settings: u8,
    options: u8,
    bot_options: u8,
    newcomer_options: u8,
    rematch_options: u8,
    command: u8,
    tilt: i8,
    /// Whether seat 0 gives its command and moves its stick at all.
    is_idle: bool,
}

/// Sockets of seat 0, of seat 1, of the newcomer and of spectators, by the tens.
const OWNER: usize = 0;
const RIVAL: usize = 10;
const NEWCOMER: usize = 20;
const SPECTATOR: usize = 30;

/// What each socket was sent and when, ending with why it was closed.
type Heard = BTreeMap<usize, Vec<(Duration, Vec<u8>)>>;

struct Script<const LEAKS: bool> {
    bench: Bench<Cards<LEAKS>>,
    heard: Heard,
}

impl<const LEAKS: bool> Script<LEAKS> {
    fn sit(&mut self, peer: usize, options: u8) {
        let mut player = Player::new(ticket(peer));
        player.options = options.into();
        self.bench.room.join(self.bench.now, player).unwrap();
        self.open(peer, Some(peer));
    }

    /// Every socket asks for the feed that would tell it most.
    fn open(&mut self, peer: usize, holder: Option<usize>) {
        self.bench.connect(peer, holder.map(ticket), Feed::Inputs);
        self.heard.insert(peer, Vec::new());
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for &peer in self.heard.keys() {
                self.bench.send(peer, HEARTBEAT);
            }
            self.bench.wake(1);
            for (&peer, heard) in &mut self.heard {
                let now = self.bench.now;
                heard.extend(self.bench.take(peer).into_iter().map(|bytes| (now, bytes)));
            }
        }
    }

    /// Asks for the whole state and reports a desync, as a predicting client may.
    fn ask_for_state(&mut self, peer: usize) {
        self.bench.send(peer, &[4]);
        self.run(5);
        self.bench.send(peer, &part(7, 9, &[1, 2, b'h', b'i']));
        self.run(5);
    }

    fn crash(&mut self, seed: u64) {
        let Bench { room, outbox, now, .. } = &mut self.bench;
        let mut records = Vec::new();
        room.save(outbox);
        outbox.take_journal(&mut records);
        let mut journal = Journal::default();
        journal.apply(&records, |_| {}).unwrap();
        let saved = journal.matches().next().unwrap();
        *room = Room::restore(saved, Pacing::default(), *now, move || seed).unwrap();
    }
}

fn heard<const LEAKS: bool>(hidden: Hidden) -> Heard {
    let mut spec = RoomSpec::<Cards<LEAKS>>::default();
    let mut bench = Bench::empty();
    spec.settings = hidden.settings.into();
    spec.bots = vec![(0, hidden.bot_options.into())];
    let seed = u64::from(hidden.seed);
    bench.room = Room::new(RoomId(1), spec, Pacing::default(), ms(0), move || seed).unwrap();
    bench.outbox = Outbox::journaling();
    let mut script = Script { bench, heard: Heard::new() };

    script.sit(OWNER, hidden.options);
    script.sit(RIVAL, 0);
    script.open(SPECTATOR, None);
    script.run(30);
    script.bench.send(OWNER, &controls(40, 1, 0));
    script.bench.send(RIVAL, &controls(41, 1, 0));
    if !hidden.is_idle {
        script.bench.send(OWNER, &controls(44, 1, hidden.tilt));
        script.bench.send(OWNER, &part(3, 45, &[1, hidden.command * 2]));
    }
    script.run(40);
    script.sit(NEWCOMER, hidden.newcomer_options);
    script.open(SPECTATOR + 1, None);
    script.ask_for_state(RIVAL);
    script.ask_for_state(SPECTATOR + 1);

    // The rival's seat is taken over by a second tab, and then cut off and resumed.
    script.open(RIVAL + 1, Some(RIVAL));
    script.ask_for_state(RIVAL + 1);
    script.bench.room.handle_disconnect(script.bench.now, PeerId(RIVAL + 1));
    script.run(10);
    script.open(RIVAL + 2, Some(RIVAL));
    script.run(20);

    script.crash(seed);
    for holder in [OWNER, RIVAL, NEWCOMER] {
        script.open(holder + 3, Some(holder));
    }
    script.open(SPECTATOR + 3, None);
    script.ask_for_state(RIVAL + 3);
    script.run(400);
    assert_eq!((script.bench.room.phase(), script.bench.state().presses), (Phase::Ended, 2));

    script.bench.send(OWNER + 3, &[5]);
    script.run(5);
    if !hidden.is_idle {
        script.bench.send(OWNER + 3, &[8, 1, hidden.rematch_options * 2]);
    }
    script.run(5);
    for peer in [RIVAL + 3, NEWCOMER + 3] {
        script.bench.send(peer, &[5]);
    }
    script.run(70);
    assert_eq!(
        (script.bench.room.phase(), script.bench.room.match_id().number),
        (Phase::Playing, 2)
    );

    for (peer, why) in script.bench.closed {
        script.heard.entry(peer).or_default().push((ms(0), format!("{why:?}").into()));
    }
    script.heard
}

/// Each change of one hidden thing, and who may tell.
fn changes() -> [(Hidden, &'static [usize]); 9] {
    let plain = Hidden::default();
    [
        (Hidden { seed: 1, ..plain }, &[]),
        (Hidden { settings: 1, ..plain }, &[]),
        (Hidden { bot_options: 1, ..plain }, &[]),
        (Hidden { options: 1, ..plain }, &[OWNER]),
        (Hidden { rematch_options: 1, ..plain }, &[OWNER]),
        (Hidden { command: 1, ..plain }, &[OWNER]),
        (Hidden { tilt: 1, ..plain }, &[OWNER]),
        (Hidden { is_idle: true, ..plain }, &[OWNER]),
        (Hidden { newcomer_options: 1, ..plain }, &[NEWCOMER]),
    ]
}

fn who_can_tell(before: &Heard, after: &Heard) -> Vec<usize> {
    let differing = before.keys().filter(|peer| before[peer] != after[peer]);
    let mut holders: Vec<_> = differing.map(|peer| peer / 10 * 10).collect();
    holders.dedup();
    holders
}

#[test]
fn not_one_byte_sent_to_others_depends_on_a_secret() {
    let before = heard::<false>(Hidden::default());
    assert!(before.len() == 11 && before.values().all(|messages| messages.len() > 2));
    for (index, (hidden, allowed)) in changes().into_iter().enumerate() {
        assert_eq!(who_can_tell(&before, &heard::<false>(hidden)), allowed, "change {index}");
    }
}

#[test]
fn the_same_script_finds_each_secret_in_rules_that_hide_nothing() {
    let before = heard::<true>(Hidden::default());
    for (index, (hidden, _)) in changes().into_iter().enumerate().filter(|(_, it)| !it.0.is_idle) {
        let told = who_can_tell(&before, &heard::<true>(hidden));
        assert_eq!(told, [OWNER, RIVAL, NEWCOMER, SPECTATOR], "change {index}");
    }
}

#[test]
fn each_seat_sees_its_own_secret_and_hears_its_own_events() {
    let mut network = Network::<Cards>::new(1, RoomSpec::default()).unwrap();
    let [a, b] = [11, 22].map(|secret| network.join(secret, device_at(50)).unwrap());
    let spectator = network.watch(device_at(50));
    network.run_for(secs(1));
    network.hold(a, Key { down: true, ..Key::default() });
    assert!(network.converge());
    let seen = [a, b, spectator].map(|page| {
        let cards = drawn(&network, page);
        let notices = network.log(page).notices.len();
        assert_eq!((cards.presses, network.client(page).stats().feed), (1, Feed::Snapshots));
        (cards.secrets[0] != 0, cards.secrets[1] != 0, notices)
    });
    assert_eq!(seen, [(true, false, 1), (false, true, 0), (false, false, 0)]);
}
