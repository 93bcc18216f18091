//! A game and its hooks, behind the traits that each feature asks for. The rest of the crate is then
//! compiled once, and passes settings and options about as JSON, between nodes too.

use std::sync::Arc;

use async_trait::async_trait;
use axum::Router;
use serde_json::Value;
use tickwright_core::internal::{Payload, catch_panic};
use tickwright_core::{Game, Replay, Seat, Setup, Verification};
use tickwright_host::{Entrance, Host, HostError, RoomHandle};
use tickwright_net::{GameInfo, Player, RematchRequest, RoomId, RoomSpec, SavedMatch, Wait};

use super::definition::Hooks;
use super::guarded::{decide, guard};
use crate::accounts::{Caller, Identity, IdentityHook};
use crate::background;
use crate::chat::{ChatHook, ChatMessage};
use crate::model::{Error, JoinRequest, Reservation, RoomLabel, RoomPlan, Shape};
use crate::results::{FinishedHook, FinishedMatch, Verifier};
use crate::rooms::{
    NewPlayer, NewRoom, RoomFactory, RoomHooks, RoomInfo, RoomService, Rooms, from_json, to_json,
};

const MAX_ACCOUNT_BYTES: usize = 256;

/// All that a server needs of its game, whichever that is.
pub(crate) trait AnyGame:
    IdentityHook + RoomHooks + RoomFactory + Verifier + FinishedHook + ChatHook
{
    /// The shards that the game's rooms run on.
    fn host(&self) -> &Arc<Host>;

    /// The game's own routes.
    fn routes(&self, rooms: Arc<RoomService>) -> Router;
}

/// The game `G`, on its shards, with the hooks `H`.
pub(crate) struct GameAdapter<G: Game, H> {
    pub(crate) entrance: Entrance<G>,
    pub(crate) hooks: Arc<H>,
}

impl<G: Game, H: Hooks<G>> AnyGame for GameAdapter<G, H> {
    fn host(&self) -> &Arc<Host> {
        self.entrance.host()
    }

    fn routes(&self, rooms: Arc<RoomService>) -> Router {
        self.hooks.clone().routes(Rooms::of(rooms))
    }
}

// Each hook is called inside an `async` block, so that a panic before its first `await` is caught.

#[async_trait]
impl<G: Game, H: Hooks<G>> IdentityHook for GameAdapter<G, H> {
    fn has_passwords(&self) -> bool {
        self.hooks.passwords()
    }

    async fn identify(&self, caller: &Caller) -> Result<Option<Identity>, Error> {
        let identity = decide("identify", async { self.hooks.identify(caller).await }).await?;
        if let Some(Identity { account, .. }) = &identity
            && !(1..=MAX_ACCOUNT_BYTES).contains(&account.len())
        {
            let why = format!("an account must be 1 to {MAX_ACCOUNT_BYTES} bytes");
            return Err(Error::invalid(why));
        }
        Ok(identity)
    }
}

#[async_trait]
impl<G: Game, H: Hooks<G>> RoomHooks for GameAdapter<G, H> {
    /// A match that starts only when it is full must not keep someone who asked for bots waiting.
    fn default_seats(&self, settings: Option<Value>, bots: usize) -> Result<u8, Error> {
        let settings = from_json("settings", settings)?;
        let game = catch_panic(|| GameInfo::with_settings::<G>(&settings));
        let game = game.map_err(|_| HostError::Panicked)?;
        if bots == 0 || game.drop_in {
            return Ok(game.max_seats);
        }
        Ok((bots + 1).clamp(game.min_seats.into(), game.max_seats.into()) as u8)
    }

    fn check_settings(&self, settings: Option<Value>) -> Result<Shape, Error> {
        let settings = from_json("settings", settings)?;
        let check = || {
            Setup::<G>::check_settings(&settings).map_err(Error::invalid)?;
            let (fewest, most) = Setup::<G>::seat_range(&settings).into_inner();
            Ok(Shape {
                settings: to_json(&settings)?,
                players: fewest.into()..=most.into(),
                teams: G::teams(&settings),
                is_drop_in: G::is_drop_in(&settings),
            })
        };
        catch_panic(check).map_err(|_| HostError::Panicked)?
    }

    fn check_options(&self, options: Option<Value>) -> Result<Option<Value>, Error> {
        let options = from_json("options", options)?;
        check_options::<G>(&options)?;
        to_json(&options)
    }

    fn has_bot(&self, level: u8) -> bool {
        catch_panic(|| G::bot(level, 0).is_some()).unwrap_or(false)
    }

    async fn check_room(&self, caller: &Caller, plan: RoomPlan) -> Result<RoomPlan, Error> {
        let mut room = NewRoom::<G>::from_plan(plan)?;
        decide("create", async { self.hooks.create(caller, &mut room).await }).await?;
        room.into_plan()
    }

    async fn check_join(
        &self,
        caller: &Caller,
        room: RoomInfo,
        request: JoinRequest,
    ) -> Result<JoinRequest, Error> {
        let JoinRequest { name, owner, options, team } = request;
        let player = NewPlayer { name, options: from_json("options", options)?, team };
        let player = self.admit(caller, &room, player).await?;
        let options = to_json(&player.options)?;
        Ok(JoinRequest { name: player.name, owner, options, team: player.team })
    }

    async fn check_rematch(
        &self,
        caller: &Caller,
        room: RoomInfo,
        request: &RematchRequest,
    ) -> Result<Payload, Error> {
        let options = request.options.decode().map_err(Error::invalid)?;
        let player = NewPlayer { name: request.name.clone(), options, team: None };
        let player = self.admit(caller, &room, player).await?;
        Payload::of(&player.options).map_err(Error::invalid)
    }
}

impl<G: Game, H: Hooks<G>> GameAdapter<G, H> {
    /// Gives `player` as the `join` hook leaves them, if it and then the rules allow that.
    async fn admit(
        &self,
        caller: &Caller,
        room: &RoomInfo,
        mut player: NewPlayer<G>,
    ) -> Result<NewPlayer<G>, Error> {
        decide("join", async { self.hooks.join(caller, room, &mut player).await }).await?;
        check_options::<G>(&player.options)?;
        Ok(player)
    }
}

#[async_trait]
impl<G: Game, H: Hooks<G>> ChatHook for GameAdapter<G, H> {
    fn has_chat(&self) -> bool {
        self.hooks.has_chat()
    }

    async fn check_message(
        &self,
        caller: &Caller,
        mut message: ChatMessage,
    ) -> Result<String, Error> {
        decide("chat", async { self.hooks.chat(caller, &mut message).await }).await?;
        Ok(message.text)
    }
}

#[async_trait]
impl<G: Game, H: Hooks<G>> FinishedHook for GameAdapter<G, H> {
    async fn finished(
        &self,
        finished: &FinishedMatch,
        rooms: Arc<RoomService>,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        let rooms = Rooms::of(rooms);
        guard(async { self.hooks.finished(finished, &rooms).await }).await?
    }
}

#[async_trait]
impl<G: Game, H: Hooks<G>> RoomFactory for GameAdapter<G, H> {
    async fn open(
        &self,
        id: RoomId,
        plan: RoomPlan,
        label: RoomLabel,
        first: Vec<Reservation>,
    ) -> Result<(RoomHandle, Vec<Seat>), Error> {
        let mut spec = RoomSpec::<G>::default();
        spec.bot_teams = plan.bot_teams.clone();
        let room = NewRoom::<G>::from_plan(plan)?;
        spec.settings = room.settings;
        spec.seats = room.seats;
        spec.rematch = room.rematch;
        spec.bots = room.bots.into_iter().map(|bot| (bot.level, bot.options)).collect();
        spec.label = label.to_json();
        let players = first.into_iter().map(player).collect::<Result<_, _>>()?;
        Ok(self.entrance.create_room(id, spec, label.wait(), players).await?)
    }

    async fn reserve(&self, room: RoomHandle, reservation: Reservation) -> Result<Seat, Error> {
        Ok(self.entrance.join(room, player(reservation)?).await?)
    }

    async fn restore(
        &self,
        rooms: Vec<(Arc<SavedMatch>, Wait)>,
    ) -> Vec<Result<RoomHandle, HostError>> {
        self.entrance.restore(rooms).await
    }
}

#[async_trait]
impl<G: Game, H: Hooks<G>> Verifier for GameAdapter<G, H> {
    async fn verify(&self, replay: Vec<u8>) -> Option<Verification> {
        background::run(|| Replay::verify::<G>(replay)).await
    }
}

fn check_options<G: Game>(options: &G::Options) -> Result<(), Error> {
    let checked = catch_panic(|| Setup::<G>::check_options(options));
    checked.map_err(|_| HostError::Panicked)?.map_err(Error::invalid)
}

fn player<G: Game>(Reservation { ticket, request }: Reservation) -> Result<Player<G>, Error> {
    let mut player = Player::new(ticket);
    player.name = request.name;
    player.team = request.team;
    player.account = request.owner.map(|owner| owner.to_string());
    player.options = from_json("options", request.options)?;
    Ok(player)
}
