//! Seeded input for any game, for checking that it is deterministic.

use crate::change::Change;
use crate::random_player::{RandomPlayer, best_bot};
use crate::{Bot, Game, Presence, Rng, Seat, Setup, Simulation, Viewer};

/// Plays every seat of one match, with the odd command, dropped connection and newcomer.
pub(super) struct RandomPlay<G: Game> {
    pub(super) seed: u64,
    pub(super) setup: Setup<G>,
    rng: Rng,
    players: Vec<Player<G>>,
}

/// Takes turns between the game's bot, which gets a match somewhere, and random presses, which
/// reach what a bot avoids.
struct Player<G: Game> {
    random: RandomPlayer,
    bot: Option<Box<dyn Bot<G>>>,
    follows_bot: bool,
}

impl<G: Game> RandomPlay<G> {
    /// The players of a match with a random setup.
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let seed = rng.next_u64();
        let mut setup = G::random_setup(&mut rng);
        if G::is_drop_in(&setup.settings) {
            let most = *Setup::<G>::seat_range(&setup.settings).end();
            setup.seats.resize(most.into(), None);
        }
        let players = setup.seats.iter().map(|_| Player::new(&mut rng)).collect();
        RandomPlay { seed, setup, rng, players }
    }

    /// The changes for the next tick of `simulation`.
    pub(super) fn changes(&mut self, simulation: &mut Simulation<G>) -> Vec<Change> {
        let rng = &mut self.rng;
        let is_drop_in = G::is_drop_in(&self.setup.settings);
        for (seat, player) in simulation.seats().zip(&mut self.players) {
            match simulation.presence(seat) {
                Presence::Present if once_in::<G>(40, rng) => {
                    let leaves = is_drop_in && rng.chance(50);
                    let presence = if leaves { Presence::Left } else { Presence::Absent };
                    simulation.set_presence(seat, presence);
                    simulation.hold(seat, G::Controls::default());
                }
                Presence::Present => player.play(seat, simulation, rng),
                Presence::Absent if once_in::<G>(20, rng) => {
                    simulation.set_presence(seat, Presence::Left);
                }
                Presence::Absent if once_in::<G>(1, rng) => {
                    simulation.set_presence(seat, Presence::Present);
                }
                Presence::Empty | Presence::Left if is_drop_in && once_in::<G>(10, rng) => {
                    simulation.join(seat, &Setup::<G>::random_options(rng));
                    *player = Player::new(rng);
                }
                _ => {}
            }
        }
        simulation.take_staged()
    }
}

impl<G: Game> Player<G> {
    fn new(rng: &mut Rng) -> Self {
        let random = RandomPlayer::new(rng.next_u64());
        Player { random, bot: best_bot(rng.next_u64()), follows_bot: rng.chance(50) }
    }

    fn play(&mut self, seat: Seat, simulation: &mut Simulation<G>, rng: &mut Rng) {
        self.follows_bot ^= once_in::<G>(10, rng);
        let mut controls = self.random.tick(G::TICK_RATE);
        let mut command = None;
        // The bot is asked on every tick, so that it stays up to date and none of its commands is lost.
        if let Some(bot) = &mut self.bot {
            let wanted = simulation.view(Viewer::Seat(seat), |view| bot.play(view, seat));
            command = bot.command();
            if self.follows_bot {
                controls = wanted;
            }
        }
        if command.is_none() && once_in::<G>(3, rng) {
            command = G::random_command(rng);
        }
        if G::MAX_LAG_TICKS > 0 && simulation.has_secrets() && once_in::<G>(1, rng) {
            simulation.set_lag(seat, rng.range(0..=G::MAX_LAG_TICKS.into()) as u8);
        }
        simulation.hold(seat, controls);
        if let Some(command) = command {
            simulation.command(seat, &command);
        }
    }
}

/// Whether this is the tick for something that happens once in so many `seconds`, on average.
fn once_in<G: Game>(seconds: u32, rng: &mut Rng) -> bool {
    rng.below(seconds * G::TICK_RATE) == 0
}
