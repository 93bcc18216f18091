//! All that the service needs of a game, behind one trait object. The rest of the crate is then
//! compiled once, and passes settings and options about as JSON, between nodes too.

use std::error::Error;
use std::sync::Arc;

use axum::Router;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tickwright_core::internal::catch_panic;
use tickwright_core::{Game, Replay, Seat, Setup, Verdict};
use tickwright_host::{Entrance, HostError, RoomHandle};
use tickwright_net::{Player, RoomId, RoomSpec, SavedMatch, Wait};

use crate::background;
use crate::hooks::{decide, guard};
use crate::problem::Problem;
use crate::rooms::{BotPlan, Entrant, Label, Newcomer, RoomPlan};
use crate::service::Service;
use crate::{Caller, FinishedMatch, Hooks, Identity, NewBot, NewPlayer, NewRoom, RoomInfo, Rooms};

const MAX_ACCOUNT_BYTES: usize = 256;

type Answer<'a, T> = BoxFuture<'a, Result<T, Problem>>;
type Heard<'a> = BoxFuture<'a, Result<(), Box<dyn Error + Send + Sync>>>;

pub(crate) trait HostedGame: Send + Sync {
    fn has_passwords(&self) -> bool;

    fn routes(&self, service: Arc<Service>) -> Router;

    fn identify<'a>(&'a self, caller: &'a Caller) -> Answer<'a, Option<Identity>>;

    /// Checks a room that a player asks for, and lets the hook have its say.
    fn vet_room<'a>(&'a self, caller: &'a Caller, plan: RoomPlan) -> Answer<'a, RoomPlan>;

    /// The same for a seat.
    fn vet_player<'a>(
        &'a self,
        caller: &'a Caller,
        room: RoomInfo,
        newcomer: Newcomer,
    ) -> Answer<'a, Newcomer>;

    fn finished<'a>(&'a self, finished: &'a FinishedMatch, service: Arc<Service>) -> Heard<'a>;

    fn open(
        &self,
        id: RoomId,
        plan: RoomPlan,
        label: Label,
        entrants: Vec<Entrant>,
    ) -> Answer<'_, (RoomHandle, Vec<Seat>)>;

    fn seat(&self, room: RoomHandle, entrant: Entrant) -> Answer<'_, Seat>;

    fn restore(
        &self,
        saved: SavedMatch,
        wait: Wait,
    ) -> BoxFuture<'_, Result<RoomHandle, HostError>>;

    /// Simulates a replay again, off the async threads.
    fn verify(&self, replay: Vec<u8>) -> BoxFuture<'_, Option<Verdict>>;
}

pub(crate) struct Hosted<G: Game, H> {
    pub(crate) entrance: Entrance<G>,
    pub(crate) hooks: Arc<H>,
}

impl<G: Game, H: Hooks<G>> HostedGame for Hosted<G, H> {
    fn has_passwords(&self) -> bool {
        self.hooks.passwords()
    }

    fn routes(&self, service: Arc<Service>) -> Router {
        self.hooks.clone().routes(Rooms::of(service))
    }

    fn identify<'a>(&'a self, caller: &'a Caller) -> Answer<'a, Option<Identity>> {
        let identify = async move {
            match decide("identify", async { self.hooks.identify(caller).await }).await? {
                Some(it) if !(1..=MAX_ACCOUNT_BYTES).contains(&it.account.len()) => {
                    Err(Problem::bad_request(format!(
                        "an account must be 1 to {MAX_ACCOUNT_BYTES} bytes"
                    )))
                }
                identity => Ok(identity),
            }
        };
        identify.boxed()
    }

    fn vet_room<'a>(&'a self, caller: &'a Caller, plan: RoomPlan) -> Answer<'a, RoomPlan> {
        let vet = async move {
            let mut room = typed::<G>(plan)?;
            decide("create", async { self.hooks.create(caller, &mut room).await }).await?;
            plan_of(room)
        };
        vet.boxed()
    }

    fn vet_player<'a>(
        &'a self,
        caller: &'a Caller,
        room: RoomInfo,
        newcomer: Newcomer,
    ) -> Answer<'a, Newcomer> {
        let vet = async move {
            let options = read("options", newcomer.options)?;
            let mut player = NewPlayer::<G> { name: newcomer.name, options };
            decide("join", async { self.hooks.join(caller, &room, &mut player).await }).await?;
            let checked = catch_panic(|| Setup::<G>::check_options(&player.options));
            checked.map_err(|_| HostError::Panicked)?.map_err(Problem::bad_request)?;
            Ok(Newcomer { name: player.name, options: write(&player.options)?, ..newcomer })
        };
        vet.boxed()
    }

    fn finished<'a>(&'a self, finished: &'a FinishedMatch, service: Arc<Service>) -> Heard<'a> {
        async move { guard(async { self.hooks.finished(finished, &Rooms::of(service)).await }).await? }
            .boxed()
    }

    fn open(
        &self,
        id: RoomId,
        plan: RoomPlan,
        label: Label,
        entrants: Vec<Entrant>,
    ) -> Answer<'_, (RoomHandle, Vec<Seat>)> {
        let open = async move {
            let (room, mut spec) = (typed::<G>(plan)?, RoomSpec::<G>::default());
            (spec.settings, spec.seats, spec.rematch) = (room.settings, room.seats, room.rematch);
            spec.bots = room.bots.into_iter().map(|bot| (bot.level, bot.options)).collect();
            spec.label = label.to_json();
            let players = entrants.into_iter().map(player).collect::<Result<_, _>>()?;
            Ok(self.entrance.create_room(id, spec, label.wait(), players).await?)
        };
        open.boxed()
    }

    fn seat(&self, room: RoomHandle, entrant: Entrant) -> Answer<'_, Seat> {
        async move { Ok(self.entrance.join(room, player(entrant)?).await?) }.boxed()
    }

    fn restore(
        &self,
        saved: SavedMatch,
        wait: Wait,
    ) -> BoxFuture<'_, Result<RoomHandle, HostError>> {
        self.entrance.restore(saved, wait).boxed()
    }

    fn verify(&self, replay: Vec<u8>) -> BoxFuture<'_, Option<Verdict>> {
        background::run(|| Replay::verify::<G>(replay).verdict).boxed()
    }
}

pub(crate) fn plan_of<G: Game>(room: NewRoom<G>) -> Result<RoomPlan, Problem> {
    let NewRoom { settings, seats, bots, public, rematch, tag } = room;
    let bot = |bot: NewBot<G>| Ok(BotPlan { level: bot.level, options: write(&bot.options)? });
    let bots = bots.into_iter().map(bot).collect::<Result<_, Problem>>()?;
    Ok(RoomPlan { settings: write(&settings)?, seats, bots, public, rematch, ranked: false, tag })
}

fn typed<G: Game>(plan: RoomPlan) -> Result<NewRoom<G>, Problem> {
    let RoomPlan { settings, seats, bots, public, rematch, tag, .. } = plan;
    let bot = |(index, BotPlan { level, options })| {
        Ok(NewBot { level, options: read(&format!("bots[{index}].options"), options)? })
    };
    let bots = bots.into_iter().enumerate().map(bot).collect::<Result<_, Problem>>()?;
    Ok(NewRoom { settings: read("settings", settings)?, seats, bots, public, rematch, tag })
}

fn player<G: Game>(Entrant { ticket, newcomer }: Entrant) -> Result<Player<G>, Problem> {
    let mut player = Player::new(ticket);
    player.account = newcomer.holder.map(|holder| holder.to_string());
    (player.name, player.options) = (newcomer.name, read("options", newcomer.options)?);
    Ok(player)
}

/// A value that was left out is the default.
fn read<T: DeserializeOwned + Default>(field: &str, json: Option<Value>) -> Result<T, Problem> {
    json.map_or(Ok(T::default()), serde_path_to_error::deserialize).map_err(|error| {
        let path = format!("{field}.{}", error.path());
        Problem::bad_request(format!("{}: {}", path.trim_end_matches('.'), error.inner()))
    })
}

fn write(value: &impl Serialize) -> Result<Option<Value>, Problem> {
    serde_json::to_value(value).map(Some).map_err(Problem::bad_request)
}
