//! Watching a replay, taking it over, and playing with no server.

use std::time::Duration;

use tickwright_core::internal::Recorder;
use tickwright_core::{
    Bot, Context, Ending, Game, InputFrame, InputTape, Outcome, Presence, Replay, ReplayError,
    Seat, Setup, SetupError, Simulation, Tick, Viewer,
};
use tickwright_net::{ClientError, GameTape, LocalMatch, ReplayViewer};
use tickwright_toy::{Event, Pad, STRIDE, Settings, Toy};

use crate::table::*;

fn setup(length: u32) -> Setup<Toy> {
    Setup::new(Settings { length: Some(length), panic_at: None }, [0, 1])
}

/// 1,200 ticks. Seat 0 tags on tick 30 and walks right from tick 600; seat 1 is away from tick 900.
/// `tamper` is given the match before each tick, and `claim` the outcome.
fn recorded(tamper: impl Fn(&mut Toy), claim: impl Fn(Outcome) -> Outcome) -> Vec<u8> {
    let mut recorder = Recorder::new(1, &setup(1200)).unwrap();
    let mut simulation = Simulation::new(1, &setup(1200));
    for tick in 0..1200 {
        simulation.hold(Seat(0), pad(|pad| (pad.tag, pad.right) = (tick == 30, tick >= 600)));
        if tick == 900 {
            simulation.set_presence(Seat(1), Presence::Absent);
        }
        tamper(simulation.state_mut());
        let changes = simulation.take_staged();
        recorder.run(&mut simulation, &changes);
    }
    recorder.finish(Ending::Result, simulation.state().outcome().map(claim).as_ref())
}

fn view(bytes: &[u8]) -> ReplayViewer<Toy> {
    ReplayViewer::new(Replay::read(bytes).unwrap()).unwrap()
}

fn honest() -> Vec<u8> {
    recorded(|_| {}, |outcome| outcome)
}

/// Calls `advance` every 10 ms for `time`.
fn frames(time: Duration, mut advance: impl FnMut(Duration)) {
    for frame in 0..=time.as_millis() as u64 / 10 {
        advance(ms(frame * 10));
    }
}

/// Plays at `speed` for `time`, and returns the events heard.
fn watch(viewer: &mut ReplayViewer<Toy>, speed: f64, time: Duration) -> Vec<Event> {
    let mut heard = Vec::new();
    viewer.set_speed(speed);
    frames(time, |now| {
        viewer.advance(now);
        heard.extend(std::iter::from_fn(|| viewer.poll_event()).map(|it| it.event));
    });
    heard
}

fn holding(button: &str) -> InputFrame {
    let mut frame = InputFrame::default();
    frame.buttons.insert(button.into(), true);
    frame
}

fn start(length: u32) -> LocalMatch<Toy> {
    LocalMatch::start(1, &setup(length)).unwrap()
}

/// Steps `ticks` times, and says whether `seat` held `button` on each, as a `#` or a `.`.
fn trace(local: &mut LocalMatch<Toy>, ticks: usize, seat: usize, button: &str) -> String {
    let mut step = || {
        local.step();
        if local.poll_tick().unwrap().inputs[seat].button(button) { '#' } else { '.' }
    };
    (0..ticks).map(|_| step()).collect()
}

fn tape(tick_rate: u32, tick_count: u32, changes: &str) -> InputTape {
    let head = format!(r#""version":1,"tickRate":{tick_rate},"tickCount":{tick_count}"#);
    InputTape::from_json(format!(r#"{{{head},"changes":[{changes}]}}"#)).unwrap()
}

/// Holds `tag` for the first of its three ticks.
fn tap_tape() -> GameTape<Toy> {
    let changes = r#"{"tick":0,"buttons":{"tag":true}},{"tick":1,"buttons":{"tag":false}}"#;
    GameTape::new(tape(60, 3, changes)).unwrap()
}

#[test]
fn a_viewer_opens_paused_knowing_the_result_and_every_event() {
    let mut viewer = view(&honest());
    let info = viewer.info();
    assert_eq!((info.ticks, info.diverges), (1200, None));
    assert_eq!(info.result.unwrap().winners, [Seat(0)]);
    let events: Vec<_> = viewer.events().iter().map(|it| (it.tick.0, it.event.clone())).collect();
    assert_eq!(events, [(30, Event::Tagged { by: Seat(0) }), (1199, Event::Finished)]);
    frames(secs(1), |now| viewer.advance(now));
    assert_eq!(viewer.frame().tick, 0.0);
}

#[test]
fn speed_scales_time_from_paused_to_sixteenfold() {
    let speeds = [(0.25, 15.0), (1.0, 60.0), (99.0, 960.0), (-1.0, 0.0), (f64::NAN, 0.0)];
    for (speed, ticks) in speeds {
        let mut viewer = view(&honest());
        watch(&mut viewer, speed, secs(1));
        assert!((viewer.frame().tick - ticks).abs() < 0.01, "{speed}: {}", viewer.frame().tick);
    }
}

#[test]
fn a_viewer_blends_between_ticks_skips_a_hidden_tab_and_rests_at_the_end() {
    let mut viewer = view(&honest());
    viewer.seek(Tick(700));
    viewer.set_speed(1.0);
    for now in [0, 25] {
        viewer.advance(ms(now));
    }
    assert_eq!(viewer.frame().view.players[0].x, STRIDE * 101 + STRIDE / 2);
    viewer.advance(secs(90));
    assert_eq!(viewer.frame().view.ticks, 716);
    assert_eq!(watch(&mut viewer, 16.0, ms(1010)), [Event::Finished]);
    assert_eq!(viewer.frame().tick, 1200.0);
}

#[test]
fn a_seek_is_silent_and_shows_that_tick_and_events_sound_each_time_they_are_played() {
    let mut viewer = view(&honest());
    for (tick, tags) in [(1100, false), (31, true), (30, false), (32, false)] {
        viewer.seek(Tick(tick));
        assert_eq!((viewer.frame().view.ticks, viewer.inputs()[0].buttons["tag"]), (tick, tags));
        assert!(viewer.poll_event().is_none());
    }
    for _ in 0..2 {
        viewer.seek(Tick(0));
        assert_eq!(watch(&mut viewer, 1.0, secs(1)), [Event::Tagged { by: Seat(0) }]);
    }
}

#[test]
fn a_replay_that_is_cut_short_diverges_or_lies_shows_no_result() {
    let bytes = honest();
    let cut = view(&bytes[..bytes.len() - 30]).info();
    assert_eq!((cut.ticks, cut.result), (1140, None));

    let strayed = recorded(|toy| toy.players[1].said += u32::from(toy.ticks == 70), |it| it);
    let strayed = view(&strayed).info();
    assert_eq!((strayed.diverges, strayed.result), (Some([60, 120]), None));

    let lying = recorded(|_| {}, |_| Outcome::by_score([0, 9]));
    assert_eq!(view(&lying).info().result, None);
}

#[test]
fn a_viewer_refuses_other_rules() {
    let refused = ReplayViewer::<Toy<false, 2>>::new(Replay::read(honest()).unwrap()).err();
    assert!(matches!(refused, Some(ReplayError::OtherRules(_))));
}

#[test]
fn taking_over_goes_on_from_that_tick_against_a_bot_even_in_an_absent_seat() {
    let mut viewer = view(&honest());
    viewer.seek(Tick(1000));
    assert_eq!(viewer.presences(), [Presence::Present, Presence::Absent]);
    assert_eq!(viewer.take_over(Seat(2), 0, 1).err(), Some(ClientError::NoSuchSeat(Seat(2))));
    assert_eq!(viewer.take_over(Seat(0), 9, 1).err(), Some(ClientError::NoSuchBot(9)));
    let mut local = viewer.take_over(Seat(0), 0, 1).unwrap();
    assert_eq!(local.frame().view, viewer.frame().view);

    local.sample(Seat(0), &holding("left")).unwrap();
    frames(secs(4), |now| local.advance(now));
    let [player, bot] = &local.frame().view.players[..] else { unreachable!() };
    assert_eq!(player.x, STRIDE * (400 - 200));
    assert!(bot.presence == Presence::Present && bot.tags_pressed > 0, "{bot:?}");
    assert_eq!((local.result().unwrap().ending, viewer.frame().tick), (Ending::Result, 1000.0));
}

#[test]
fn a_local_match_keeps_time_and_makes_up_neither_a_pause_nor_a_stall() {
    let mut local = start(9999);
    frames(secs(10), |now| local.advance(now));
    assert_eq!(local.frame().tick, 599.0);
    local.set_paused(true);
    for now in [11, 12] {
        local.advance(secs(now));
    }
    local.set_paused(false);
    local.advance(secs(20));
    assert_eq!(local.frame().tick, 600.0);
    local.advance(secs(30));
    assert_eq!(local.frame().tick, 604.0);
}

#[test]
fn a_local_match_loses_no_tap_or_command_and_refuses_bad_ones() {
    let mut local = start(30);
    for frame in [holding("tag"), InputFrame::default()] {
        local.sample(Seat(1), &frame).unwrap();
    }
    for _ in 0..16 {
        local.command(Seat(0), &2).unwrap();
    }
    assert_eq!(local.command(Seat(0), &2), Err(ClientError::TooManyCommands));
    assert_eq!(local.command(Seat(5), &2), Err(ClientError::NoSuchSeat(Seat(5))));
    let unknown = local.sample(Seat(0), &holding("fly"));
    assert_eq!(unknown, Err(ClientError::UnknownControl("fly".into())));

    frames(secs(1), |now| local.advance(now));
    let end = local.frame().view;
    assert_eq!((end.ticks, end.players[0].said, end.players[1].tags_pressed), (30, 32, 1));
    assert_eq!(local.result().unwrap().winners, [Seat(1)]);
    assert_eq!(std::iter::from_fn(|| local.poll_event()).count(), 16 + 1 + 1);
}

#[test]
fn a_local_match_refuses_a_setup_that_the_server_would() {
    let start = |colours: &[u8]| {
        LocalMatch::<Toy>::start(1, &Setup::new(Settings::default(), colours.to_vec())).err()
    };
    assert_eq!(start(&[0, 9]), Some(SetupError::Options("there is no colour 9".into())));
    assert_eq!(start(&[0, 1, 2]), Some(SetupError::Seats { asked: 3, min: 1, max: 2 }));
}

#[test]
fn a_step_runs_one_tick_shows_it_whole_and_stays_paused() {
    let mut local = start(9999);
    local.sample(Seat(0), &holding("right")).unwrap();
    for now in [0, 25] {
        local.advance(ms(now));
    }
    local.step();
    frames(secs(1), |now| local.advance(now));
    let frame = local.frame();
    assert_eq!((frame.tick, frame.view.players[0].x), (2.0, STRIDE * 2));
    let ticks: Vec<_> = std::iter::from_fn(|| local.poll_tick()).map(|it| it.tick.0).collect();
    assert_eq!(ticks, [0, 1]);
}

#[test]
fn the_seed_decides_how_bots_play_and_a_seat_can_be_taken_back() {
    let play = |seed| {
        let mut local = LocalMatch::start(seed, &setup(9999)).unwrap();
        local.set_bot(Seat(1), Some(0)).unwrap();
        assert_eq!(local.set_bot(Seat(1), Some(9)), Err(ClientError::NoSuchBot(9)));
        let by_bot = trace(&mut local, 100, 1, "tag");
        local.set_bot(Seat(1), None).unwrap();
        assert_eq!(trace(&mut local, 100, 1, "tag"), ".".repeat(100));
        by_bot
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn clearing_a_seat_drops_its_held_and_waiting_presses_and_no_other_seats() {
    let mut local = start(9999);
    local.sample(Seat(0), &holding("tag")).unwrap();
    assert_eq!(trace(&mut local, 1, 0, "tag"), "#");
    for frame in [InputFrame::default(), holding("tag"), InputFrame::default(), holding("tag")] {
        local.sample(Seat(0), &frame).unwrap();
        local.sample(Seat(1), &frame).unwrap();
    }
    local.clear_input(Seat(0)).unwrap();
    assert_eq!(trace(&mut local, 5, 0, "tag"), ".....");
    let players = local.frame().view.players;
    assert_eq!([players[0].tags_pressed, players[1].tags_pressed], [1, 2]);
    assert_eq!(local.clear_input(Seat(2)), Err(ClientError::NoSuchSeat(Seat(2))));
}

#[test]
fn a_recording_of_one_seat_plays_another_the_same_way() {
    let mut local = start(9999);
    trace(&mut local, 7, 0, "tag");
    local.start_recording(Seat(0)).unwrap();
    local.sample(Seat(0), &holding("tag").with_axis("lean", 0.3)).unwrap();
    local.sample(Seat(0), &InputFrame::default().with_axis("lean", 0.3)).unwrap();
    let recorded = trace(&mut local, 5, 0, "tag");
    local.sample(Seat(0), &InputFrame::default()).unwrap();
    let json = local.stop_recording(Seat(0)).unwrap().to_json();
    assert_eq!(local.stop_recording(Seat(0)), None);

    let tape = GameTape::new(InputTape::from_json(json).unwrap()).unwrap();
    local.play_tape(Seat(1), tape, false).unwrap();
    assert_eq!((trace(&mut local, 5, 1, "tag"), recorded.as_str()), ("#....".into(), "#...."));
    let [first, second] = &local.frame().view.players[..] else { unreachable!() };
    assert!(first.x == second.x && first.x > STRIDE, "{first:?} {second:?}");
}

#[test]
fn a_tape_ends_on_its_last_tick_and_taps_made_under_it_are_not_played_later() {
    let mut local = start(9999);
    local.play_tape(Seat(0), tap_tape(), false).unwrap();
    assert_eq!(trace(&mut local, 1, 0, "tag"), "#");
    for frame in [holding("tag"), holding("left")] {
        local.sample(Seat(0), &frame).unwrap();
    }
    assert_eq!(trace(&mut local, 1, 0, "left"), ".");
    assert!(local.is_playing_tape(Seat(0)));
    assert_eq!(trace(&mut local, 1, 0, "left"), ".");
    assert!(!local.is_playing_tape(Seat(0)));
    assert_eq!(trace(&mut local, 3, 0, "left"), "###");
    assert_eq!(local.frame().view.players[0].tags_pressed, 1);
}

#[test]
fn a_looping_tape_overrides_a_bot_with_no_gap_until_it_is_stopped() {
    let mut local = start(9999);
    local.set_bot(Seat(1), Some(0)).unwrap();
    local.play_tape(Seat(1), tap_tape(), true).unwrap();
    assert_eq!(trace(&mut local, 90, 1, "tag"), "#..".repeat(30));
    local.stop_tape(Seat(1));
    assert!(trace(&mut local, 90, 1, "tag").contains("##"));

    local.play_tape(Seat(0), GameTape::new(tape(60, 0, "")).unwrap(), true).unwrap();
    assert!(!local.is_playing_tape(Seat(0)));
    assert_eq!(trace(&mut local, 2, 0, "tag"), "..");
}

#[test]
fn a_tape_of_another_rate_or_with_other_controls_is_refused() {
    let refusal = |tape| GameTape::<Toy>::new(tape).err().unwrap().to_string();
    assert_eq!(refusal(tape(30, 1, "")), "it has 30 ticks a second and the game 60");
    let flying = refusal(tape(60, 9, r#"{"tick":8,"buttons":{"fly":true}}"#));
    assert!(flying.starts_with(r#"the game has no button "fly""#), "{flying}");
}

/// Each seat's number, which only that seat may see.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Hands([u8; 2]);

impl Game for Hands {
    const NAME: &'static str = "hands";
    const VERSION: u32 = 1;
    const CONCEAL: Option<fn(&mut Self, Viewer)> = Some(|hands, viewer| {
        hands.0[usize::from(viewer == Viewer::Seat(Seat(0)))] = 0;
    });

    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(_: u64, _: &Setup<Self>) -> Self {
        Hands([7, 9])
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn bot(_: u8, _: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(|_: &Self, _| Pad::default()))
    }
}

#[test]
fn a_person_alone_is_not_shown_the_secrets_of_a_bot() {
    let mut local = LocalMatch::<Hands>::start(1, &Setup::with_players(2)).unwrap();
    assert_eq!(local.frame().view.0, [7, 9]);
    local.set_bot(Seat(0), Some(0)).unwrap();
    assert_eq!(local.frame().view.0, [0, 9]);
}
