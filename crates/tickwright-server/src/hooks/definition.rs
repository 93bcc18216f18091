use std::error::Error;
use std::sync::Arc;

use axum::Router;
use tickwright_core::Game;

use super::queue::Queue;
use crate::accounts::{Caller, Identity};
use crate::chat::ChatMessage;
use crate::model::Refusal;
use crate::results::FinishedMatch;
use crate::rooms::{NewPlayer, NewRoom, RoomInfo, Rooms};

/// A game's own server code. Every method has a default, and may be written as an `async fn`.
///
/// Hooks run beside the HTTP routes and never on a shard, so a slow one delays no tick. One that
/// panics, or takes over 10 seconds, has failed.
///
/// ```
/// # use tickwright_core::Game;
/// # use tickwright_server::{Caller, Hooks, NewPlayer, Refusal, RoomInfo};
/// struct MembersOnly;
///
/// impl<G: Game> Hooks<G> for MembersOnly {
///     async fn join(
///         &self,
///         caller: &Caller,
///         _room: &RoomInfo,
///         _player: &mut NewPlayer<G>,
///     ) -> Result<(), Refusal> {
///         if caller.player()?.guest {
///             return Err(Refusal::new("register to play"));
///         }
///         Ok(())
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Hooks<G: Game>: Send + Sync + 'static {
    /// Whether players may register here with a name and a password. A game that has accounts of
    /// its own turns this off, and gives [`identify`](Hooks::identify).
    fn passwords(&self) -> bool {
        true
    }

    /// The game's named ranked queues, beside the unnamed one that every game has. It is asked once,
    /// and the server refuses to start if one does not suit the rules.
    fn queues(&self) -> Vec<Queue<G>> {
        Vec::new()
    }

    /// Whether players may chat.
    fn has_chat(&self) -> bool {
        true
    }

    /// Routes to serve on the game's address. They are tried first, so a route that a later
    /// release adds cannot clash with one. Every other path is the engine's, whatever fallback
    /// the router has.
    fn routes(self: Arc<Self>, rooms: Rooms<G>) -> Router {
        Router::new()
    }

    /// Says whom the game's own accounts take the caller for, by a cookie or a header. With `None`
    /// they are a guest. It is asked at a one-click sign-in, and at each refresh of that: another
    /// answer or a [refusal](Refusal::new) then signs them out.
    ///
    /// # Errors
    ///
    /// Return [`Refusal::new`] to keep the caller out, or [`Refusal::unavailable`] if your accounts
    /// cannot be reached, which signs nobody out.
    fn identify(
        &self,
        caller: &Caller,
    ) -> impl Future<Output = Result<Option<Identity>, Refusal>> + Send {
        async { Ok(None) }
    }

    /// Allows, changes or refuses a room that a player asks for. [`join`](Hooks::join) is then
    /// asked about that player.
    ///
    /// # Errors
    ///
    /// Return a [`Refusal`] to open no room. The player is shown its reason.
    fn create(
        &self,
        caller: &Caller,
        room: &mut NewRoom<G>,
    ) -> impl Future<Output = Result<(), Refusal>> + Send {
        async { Ok(()) }
    }

    /// Allows or refuses a seat, or a place in the queue for one, and may name the player or change
    /// their options. The room can still turn out to be full. A player who returns to their seat
    /// is not asked about again.
    ///
    /// It is also asked when a player wants other options for a rematch. `caller` is then that
    /// player, with the headers that opened their socket, and only a change of options is kept.
    ///
    /// When the leader of a party queues, or the host of a lobby starts, it is asked about each
    /// member. For the others, `caller` has no headers.
    ///
    /// # Errors
    ///
    /// Return a [`Refusal`] to give no seat. The player is shown its reason.
    fn join(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        player: &mut NewPlayer<G>,
    ) -> impl Future<Output = Result<(), Refusal>> + Send {
        async { Ok(()) }
    }

    /// Allows, changes or refuses a chat message.
    ///
    /// # Errors
    ///
    /// Return a [`Refusal`] to send nothing. The player is shown its reason.
    fn chat(
        &self,
        caller: &Caller,
        message: &mut ChatMessage,
    ) -> impl Future<Output = Result<(), Refusal>> + Send {
        async { Ok(()) }
    }

    /// Hears of a match once it is verified and stored.
    ///
    /// A crash can repeat a call that succeeded, so use the match's id to act once, as
    /// [`SavedData::update_once`](crate::SavedData::update_once) can.
    ///
    /// # Errors
    ///
    /// Any error is logged, and the hook is called again until it succeeds, across restarts.
    fn finished(
        &self,
        finished: &FinishedMatch,
        rooms: &Rooms<G>,
    ) -> impl Future<Output = Result<(), Box<dyn Error + Send + Sync>>> + Send {
        async { Ok(()) }
    }
}

/// The hooks of a game that has none.
pub(crate) struct NoHooks;

impl<G: Game> Hooks<G> for NoHooks {}
