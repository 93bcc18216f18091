use std::ops::RangeInclusive;

use super::random_play::RandomPlay;
use super::rewinder::Rewinder;
use super::{Mismatch, TapeCheckError, unsuitable_tape};
use crate::change::Change;
use crate::input::Packed;
use crate::replay::Recorder;
use crate::{Controls, Ending, Game, InputTape, InputTapePlayer, Rng, Setup, Simulation};

/// One match, every tick of which has been run again and has given the same result.
///
/// Whatever plays one shows the simulation to a `watch` function, at the start and after each tick.
pub struct CheckedMatch<G: Game> {
    simulation: Simulation<G>,
    rewinder: Rewinder<G>,
    /// There is none if the setup cannot be recorded, which no server would allow either.
    recorder: Option<Recorder>,
}

impl<G: Game> CheckedMatch<G> {
    /// Checks a match with a random setup and random play until it ends, or for at most `ticks`.
    pub fn at_random(
        seed: u64,
        ticks: u32,
        mut watch: impl FnMut(&Simulation<G>),
    ) -> Result<Self, Mismatch> {
        let mut players = RandomPlay::<G>::new(seed);
        let mut checked = CheckedMatch::start(players.seed, &players.setup)?;
        watch(&checked.simulation);
        while checked.can_go_on(ticks.into()) {
            let changes = players.changes(&mut checked.simulation);
            checked.run(changes)?;
            watch(&checked.simulation);
        }
        Ok(checked)
    }

    /// Checks a match in which each tape plays one seat, until they or the match end.
    pub fn on_tapes(
        seed: u64,
        tapes: &[InputTape],
        mut watch: impl FnMut(&Simulation<G>),
    ) -> Result<Self, TapeCheckError> {
        let draw = |seats: RangeInclusive<u8>, settings| {
            let players = tapes.len().clamp((*seats.start()).into(), (*seats.end()).into());
            Setup::<G>::random(Some(players), settings, &mut Rng::new(!seed))
        };
        let settings = draw(G::SEATS, None).settings;
        let setup = draw(Setup::<G>::seat_range(&settings), Some(settings));
        let players = setup.seats.len();
        for (index, tape) in tapes.iter().enumerate() {
            if let Some(why) = unsuitable_tape::<G>(tape) {
                return Err(TapeCheckError::Unsuitable(index, why));
            }
            if index >= players {
                let why = format!("the match has only {players} seats");
                return Err(TapeCheckError::Unsuitable(index, why));
            }
        }
        let mut checked = CheckedMatch::start(seed, &setup)?;
        watch(&checked.simulation);
        let mut players: Vec<_> = tapes.iter().cloned().map(InputTapePlayer::new).collect();
        let longest = tapes.iter().map(InputTape::tick_count).max().unwrap_or(0);
        while checked.can_go_on(longest) {
            for (seat, player) in checked.simulation.seats().zip(&mut players) {
                let held =
                    player.next().and_then(|it| Packed::from_frame::<G::Controls>(&it.frame).ok());
                checked.simulation.hold(seat, G::Controls::unpack(held.unwrap_or_default()));
            }
            let changes = checked.simulation.take_staged();
            checked.run(changes)?;
            watch(&checked.simulation);
        }
        Ok(checked)
    }

    /// The match as it stood when the check stopped.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// How many ticks the match counts for. One that was over at its start counts for one, so that a
    /// check of so many ticks comes to an end.
    pub fn ticks(&self) -> u32 {
        self.simulation.tick().0.max(1)
    }

    /// The match as a replay with a hash after every tick, for another build to be checked against.
    pub fn into_replay(self) -> Option<Vec<u8>> {
        Some(self.recorder?.finish(Ending::Closed, None))
    }

    fn start(seed: u64, setup: &Setup<G>) -> Result<Self, Mismatch> {
        let simulation = Simulation::new(seed, setup);
        let rewinder = Rewinder::new(&simulation, &Simulation::new(seed, setup))?;
        Ok(CheckedMatch { simulation, rewinder, recorder: Recorder::new(seed, setup).ok() })
    }

    /// Whether a server would run another tick, and that would not be past `ticks`.
    fn can_go_on(&self, ticks: u64) -> bool {
        let end = ticks.min((G::MAX_SECONDS * G::TICK_RATE).into());
        let is_full = self.recorder.as_ref().is_some_and(Recorder::is_full);
        u64::from(self.simulation.tick().0) < end && !self.simulation.is_over() && !is_full
    }

    fn run(&mut self, changes: Vec<Change>) -> Result<(), Mismatch> {
        self.rewinder.run(&mut self.simulation, changes.clone())?;
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&changes);
            recorder.seal(self.simulation.hash());
        }
        Ok(())
    }
}
