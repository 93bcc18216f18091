//! The values that go on the wire by a serde walk, as types that nothing else uses.
//!
//! The order of the fields and variants here *is* protocol 1, so none may be added, moved or taken
//! away. The public types that they are made from may grow freely. What such a type gains reaches a
//! client in an [`OptionalMessage`](super::OptionalMessage).

use serde::{Deserialize, Serialize};
use tickwright_core::internal::{Packed, SeatInput};
use tickwright_core::{Ending, Game, Presence, Seat, Simulation, Standing, Tick};

use super::{MatchResult, Phase, RoomStatus, SeatStatus};

/// A [`RoomStatus`] as protocol 1 sends it.
#[derive(Serialize, Deserialize)]
pub(super) struct WireStatus {
    match_id: String,
    epoch: u32,
    seat: Option<u8>,
    phase: WirePhase,
    countdown_seconds: u32,
    seats: Vec<WireSeat>,
    can_rematch: bool,
    result: Option<WireResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct WireSeat {
    name: String,
    bot: bool,
    presence: WirePresence,
    wants_rematch: bool,
}

#[derive(Serialize, Deserialize)]
struct WireResult {
    ending: WireEnding,
    standings: Vec<WireStanding>,
    winners: Vec<u8>,
    names: Vec<String>,
    stored: bool,
}

#[derive(Serialize, Deserialize)]
struct WireStanding {
    placing: u8,
    score: i32,
}

/// A [`Simulation`] as protocol 1 sends it. `State` is the game's state, or a reference to it.
#[derive(Serialize, Deserialize)]
pub(crate) struct WireSimulation<State> {
    tick: u32,
    state: State,
    inputs: Vec<WireSeatInput>,
    is_over: bool,
}

#[derive(Serialize, Deserialize)]
struct WireSeatInput {
    buttons: u32,
    axes: [i8; 8],
    buttons_before: u32,
    presence: WirePresence,
}

#[derive(Serialize, Deserialize)]
enum WirePhase {
    Waiting,
    Countdown,
    Playing,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum WirePresence {
    Empty,
    Present,
    Absent,
    Left,
}

#[derive(Serialize, Deserialize)]
enum WireEnding {
    Result,
    Closed,
    Panic,
    NoContest,
}

impl From<RoomStatus> for WireStatus {
    fn from(status: RoomStatus) -> WireStatus {
        WireStatus {
            match_id: status.match_id,
            epoch: status.epoch,
            seat: status.seat.map(|seat| seat.0),
            phase: status.phase.into(),
            countdown_seconds: status.countdown_seconds,
            seats: status.seats.into_iter().map(WireSeat::from).collect(),
            can_rematch: status.can_rematch,
            result: status.result.map(WireResult::from),
        }
    }
}

impl From<WireStatus> for RoomStatus {
    fn from(wire: WireStatus) -> RoomStatus {
        RoomStatus {
            match_id: wire.match_id,
            epoch: wire.epoch,
            seat: wire.seat.map(Seat),
            phase: wire.phase.into(),
            countdown_seconds: wire.countdown_seconds,
            seats: wire.seats.into_iter().map(SeatStatus::from).collect(),
            can_rematch: wire.can_rematch,
            result: wire.result.map(MatchResult::from),
            ranked: false,
            rematch_refusal: None,
            delay_seconds: 0,
            teams: 0,
        }
    }
}

impl From<SeatStatus> for WireSeat {
    fn from(seat: SeatStatus) -> WireSeat {
        let SeatStatus { name, bot, presence, wants_rematch, .. } = seat;
        WireSeat { name, bot, presence: presence.into(), wants_rematch }
    }
}

impl From<WireSeat> for SeatStatus {
    fn from(wire: WireSeat) -> SeatStatus {
        let presence = wire.presence.into();
        SeatStatus { name: wire.name, bot: wire.bot, presence, wants_rematch: wire.wants_rematch }
    }
}

impl From<MatchResult> for WireResult {
    fn from(result: MatchResult) -> WireResult {
        let standing = |Standing { placing, score }| WireStanding { placing, score };
        WireResult {
            ending: result.ending.into(),
            standings: result.standings.into_iter().map(standing).collect(),
            winners: result.winners.into_iter().map(|seat| seat.0).collect(),
            names: result.names,
            stored: result.stored,
        }
    }
}

impl From<WireResult> for MatchResult {
    fn from(wire: WireResult) -> MatchResult {
        let standing = |WireStanding { placing, score }| Standing { placing, score };
        MatchResult {
            ending: wire.ending.into(),
            forfeits: vec![None; wire.standings.len()],
            standings: wire.standings.into_iter().map(standing).collect(),
            winners: wire.winners.into_iter().map(Seat).collect(),
            names: wire.names,
            stored: wire.stored,
        }
    }
}

impl<'a, G: Game> WireSimulation<&'a G> {
    pub(crate) fn of(simulation: &'a Simulation<G>) -> Self {
        let input = |input: &SeatInput| WireSeatInput {
            buttons: input.held.buttons,
            axes: input.held.axes,
            buttons_before: input.buttons_before,
            presence: input.presence.into(),
        };
        WireSimulation {
            tick: simulation.tick().0,
            state: simulation.state(),
            inputs: simulation.seat_inputs().iter().map(input).collect(),
            is_over: simulation.is_over(),
        }
    }
}

impl<G: Game> WireSimulation<G> {
    pub(crate) fn into_simulation(self) -> Simulation<G> {
        let inputs = self.inputs.into_iter().map(|wire| SeatInput {
            held: Packed { buttons: wire.buttons, axes: wire.axes },
            buttons_before: wire.buttons_before,
            presence: wire.presence.into(),
        });
        Simulation::from_parts(Tick(self.tick), self.state, inputs, self.is_over)
    }
}

/// Converts both ways between an enum and its twin on the wire, whose variants have the same names.
macro_rules! convert_variants {
    ($public:ident, $wire:ident: $($variant:ident),*) => {
        impl From<$public> for $wire {
            fn from(value: $public) -> $wire {
                match value {
                    $($public::$variant => $wire::$variant,)*
                    #[allow(unreachable_patterns, reason = "only `Ending` needs this arm")]
                    later => unreachable!("{later:?} must be sent as a value that protocol 1 has"),
                }
            }
        }

        impl From<$wire> for $public {
            fn from(wire: $wire) -> $public {
                match wire {
                    $($wire::$variant => $public::$variant,)*
                }
            }
        }
    };
}

convert_variants!(Phase, WirePhase: Waiting, Countdown, Playing, Ended);
convert_variants!(Presence, WirePresence: Empty, Present, Absent, Left);
convert_variants!(Ending, WireEnding: Result, Closed, Panic, NoContest);

#[cfg(test)]
mod tests {
    use tickwright_core::internal::{pack, unpack};
    use tickwright_core::{Axis, Setup};
    use tickwright_toy::{Pad, Toy};

    use super::*;

    fn packed(value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        pack(value, &mut bytes).unwrap();
        bytes
    }

    #[test]
    fn every_variant_keeps_its_number() {
        let phases = [Phase::Waiting, Phase::Countdown, Phase::Playing, Phase::Ended];
        let presences = [Presence::Empty, Presence::Present, Presence::Absent, Presence::Left];
        let endings = [Ending::Result, Ending::Closed, Ending::Panic, Ending::NoContest];
        assert_eq!(packed(&phases.map(WirePhase::from)), [0, 2, 4, 6]);
        assert_eq!(packed(&presences.map(WirePresence::from)), [0, 2, 4, 6]);
        assert_eq!(packed(&endings.map(WireEnding::from)), [0, 2, 4, 6]);
    }

    #[test]
    fn every_field_of_a_status_keeps_its_place_and_comes_back() {
        let status = RoomStatus {
            match_id: "0".into(),
            epoch: 7,
            seat: Some(Seat(5)),
            phase: Phase::Ended,
            countdown_seconds: 9,
            seats: vec![SeatStatus {
                name: "1".into(),
                bot: false,
                presence: Presence::Absent,
                wants_rematch: true,
            }],
            can_rematch: false,
            result: Some(MatchResult {
                ending: Ending::Panic,
                standings: vec![Standing { placing: 3, score: -4 }],
                winners: vec![Seat(6)],
                names: vec!["2".into()],
                stored: true,
                forfeits: vec![None],
            }),
            ranked: false,
            rematch_refusal: None,
            delay_seconds: 0,
            teams: 0,
        };
        let room: &[u8] = &[2, 96, 14, 2, 10, 6, 18];
        let seats: &[u8] = &[2, 2, 98, 0, 4, 2];
        let result: &[u8] = &[2, 4, 2, 6, 7, 2, 12, 2, 2, 100, 2];
        let bytes = packed(&WireStatus::from(status.clone()));
        assert_eq!(bytes, [room, seats, &[0], result].concat());
        assert_eq!(RoomStatus::from(unpack::<WireStatus>(&bytes).unwrap()), status);
    }

    #[test]
    fn every_field_of_a_simulation_keeps_its_place_and_comes_back() {
        let mut simulation = Simulation::<Toy>::new(1, &Setup::with_players(1));
        simulation.hold(Seat(0), Pad { left: true, ..Pad::default() });
        simulation.step();
        simulation.hold(Seat(0), Pad { tag: true, lean: Axis::MIN, ..Pad::default() });
        simulation.step();

        let tick: &[u8] = &[4];
        let one_seat: &[u8] = &[2, 8, 0xfd, 1, 0, 0, 0, 0, 0, 0, 0, 2, 2];
        let bytes = packed(&WireSimulation::of(&simulation));
        assert_eq!(bytes, [tick, &packed(simulation.state()), one_seat, &[0]].concat());
        let read_back = unpack::<WireSimulation<Toy>>(&bytes).unwrap().into_simulation();
        assert_eq!(packed(&read_back), packed(&simulation));
    }
}
