//! The ranked queues that a game declares.

use std::ops::RangeInclusive;

use tickwright_core::{Game, Setup};

use crate::model::{QueueSpec, Queues};
use crate::rooms::to_json;

const MAX_QUEUES: usize = 32;
const MAX_NAME_BYTES: usize = 32;

/// A ranked queue with a ladder of its own. [`Hooks::queues`](crate::Hooks::queues) declares them.
///
/// ```
/// # use tickwright_core::Game;
/// # use tickwright_server::Queue;
/// fn doubles<G: Game>(settings: G::Settings) -> Queue<G> {
///     Queue::new("doubles", settings, 4..=4)
/// }
/// ```
#[derive(Clone)]
pub struct Queue<G: Game> {
    name: String,
    settings: G::Settings,
    players: RangeInclusive<u8>,
}

impl<G: Game> Queue<G> {
    /// A queue for matches with these `settings` and this many `players`. If the settings have
    /// [teams](Game::teams), those are always even.
    ///
    /// The `name` is 1 to 32 lower-case letters, digits and hyphens. Ratings are stored under it.
    pub fn new(
        name: impl Into<String>,
        settings: G::Settings,
        players: RangeInclusive<u8>,
    ) -> Self {
        Queue { name: name.into(), settings, players }
    }

    /// The unnamed queue, and then those that are `declared`. The error says what is wrong with one.
    pub(crate) fn check_all(declared: Vec<Self>) -> Result<Queues, String> {
        if declared.len() > MAX_QUEUES {
            return Err(format!("a game may have {MAX_QUEUES} queues, not {}", declared.len()));
        }
        let mut queues = vec![Self::unnamed().into_spec()];
        for queue in declared {
            let refuse = |why| format!("the queue {:?} cannot be used: {why}", queue.name);
            queue.check().map_err(refuse)?;
            if queues.iter().any(|other| other.name == queue.name) {
                return Err(refuse("another has that name".into()));
            }
            let spec = queue.clone().into_spec();
            if spec.settings.is_none() {
                return Err(refuse("its settings cannot be written as JSON".into()));
            }
            queues.push(spec);
        }
        Ok(Queues(queues.into()))
    }

    fn unnamed() -> Self {
        let settings = G::Settings::default();
        let (fewest, most) = Setup::<G>::seat_range(&settings).into_inner();
        Queue::new("", settings, fewest.max(2).min(most)..=most)
    }

    fn check(&self) -> Result<(), String> {
        let is_allowed = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-';
        if !(1..=MAX_NAME_BYTES).contains(&self.name.len()) || !self.name.bytes().all(is_allowed) {
            return Err(format!(
                "a name is 1 to {MAX_NAME_BYTES} lower-case letters, digits and hyphens"
            ));
        }
        let teams = G::teams(&self.settings);
        for &count in [self.players.start(), self.players.end()] {
            Setup::<G>::check_seats(&self.settings, count.into()).map_err(|why| why.to_string())?;
            if count % teams.max(1) != 0 {
                return Err(format!("{count} players do not make {teams} even teams"));
            }
        }
        if self.players.is_empty() || *self.players.start() < 2 {
            return Err("a ranked match needs at least 2 players".into());
        }
        Ok(())
    }

    fn into_spec(self) -> QueueSpec {
        QueueSpec {
            name: self.name,
            teams: G::teams(&self.settings),
            settings: to_json(&self.settings).unwrap_or_default(),
            players: usize::from(*self.players.start())..=usize::from(*self.players.end()),
        }
    }
}
