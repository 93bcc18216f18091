//! Seeded random input for any game, for checking that it is deterministic.

use crate::change::Change;
use crate::random_player::RandomPlayer;
use crate::{Game, Presence, Rng, Setup, Simulation};

/// Plays every seat of one match at random, with the odd command, dropped connection and newcomer.
pub(crate) struct RandomPlay {
    rng: Rng,
    players: Vec<RandomPlayer>,
}

impl RandomPlay {
    /// A match with a random setup, and its players.
    pub(crate) fn start<G: Game>(seeds: &mut Rng) -> (Simulation<G>, RandomPlay) {
        let mut rng = Rng::new(seeds.next_u64());
        let seed = rng.next_u64();
        let mut setup = G::random_setup(&mut rng);
        if G::DROP_IN {
            setup.seats.resize(usize::from(*G::SEATS.end()), None);
        }
        let simulation = Simulation::new(seed, &setup);
        let players = simulation.seats().map(|_| RandomPlayer::new(rng.next_u64())).collect();
        (simulation, RandomPlay { rng, players })
    }

    /// The changes for the next tick of `simulation`.
    pub(crate) fn changes<G: Game>(&mut self, simulation: &mut Simulation<G>) -> Vec<Change> {
        for (seat, player) in simulation.seats().zip(&mut self.players) {
            let mut once_in = |seconds: u32| self.rng.below(seconds * G::TICK_RATE) == 0;
            match simulation.presence(seat) {
                Presence::Present if once_in(40) => {
                    let leaves = G::DROP_IN && self.rng.chance(50);
                    let presence = if leaves { Presence::Left } else { Presence::Absent };
                    simulation.set_presence(seat, presence);
                    simulation.hold(seat, G::Controls::default());
                }
                Presence::Present => {
                    simulation.hold(seat, player.tick(G::TICK_RATE));
                    if once_in(3)
                        && let Some(command) = G::random_command(&mut self.rng)
                    {
                        simulation.command(seat, &command);
                    }
                }
                Presence::Absent if once_in(20) => simulation.set_presence(seat, Presence::Left),
                Presence::Absent if once_in(1) => simulation.set_presence(seat, Presence::Present),
                Presence::Empty | Presence::Left if G::DROP_IN && once_in(10) => {
                    simulation.join(seat, &Setup::<G>::random_options(&mut self.rng));
                }
                _ => {}
            }
        }
        simulation.take_staged()
    }
}

/// The hash after each of `ticks` ticks of random play, over as many matches as that takes. Every
/// build of a game, on every target, must give the same list for a seed.
pub fn random_play_hashes<G: Game>(seed: u64, ticks: u32) -> Vec<u64> {
    let mut seeds = Rng::new(seed);
    let (mut simulation, mut players) = RandomPlay::start::<G>(&mut seeds);
    let mut hashes = Vec::new();
    for _ in 0..ticks {
        if simulation.is_over() {
            (simulation, players) = RandomPlay::start(&mut seeds);
        }
        let changes = players.changes(&mut simulation);
        simulation.run(&changes, None);
        hashes.push(simulation.hash());
    }
    hashes
}
