//! Skirmish's server code: two ranked queues, coins for playing in them, and looks to spend those on.

use std::{collections::BTreeSet, error::Error, sync::Arc};

use serde::{Deserialize, Serialize};
use skirmish::{Look, Settings, Skirmish};
use tickwright::server::axum::{Json, Router, routing::post};
use tickwright::server::*;

type Payment = Result<(), Box<dyn Error + Send + Sync>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Wallet {
    coins: u32,
    looks: BTreeSet<Look>,
    wearing: Option<Look>,
}

/// It holds the length of a ranked match, in seconds.
pub(crate) struct Arcade(pub(crate) u32);

impl Hooks<Skirmish> for Arcade {
    fn queues(&self) -> Vec<Queue<Skirmish>> {
        let ball = Queue::new("ball", Settings::ball(self.0), 4..=4);
        vec![ball, Queue::new("hunt", Settings::hunt(self.0), 8..=64)]
    }

    fn routes(self: Arc<Self>, _: Rooms<Skirmish>) -> Router {
        Router::new().route("/wear", post(wear))
    }

    /// A player wears what their wallet says, whatever their page claims.
    async fn join(
        &self,
        caller: &Caller,
        _: &RoomInfo,
        player: &mut NewPlayer<Skirmish>,
    ) -> Result<(), Refusal> {
        player.options.look = match caller.saved_data() {
            Ok(data) => data.read::<Wallet>().await?.wearing,
            Err(_) => None,
        };
        Ok(())
    }

    async fn finished(&self, finished: &FinishedMatch, rooms: &Rooms<Skirmish>) -> Payment {
        for seat in finished.players.iter().filter(|seat| seat.forfeit.is_none()) {
            let (Some(player), Some(_)) = (&seat.player, seat.rating) else { continue };
            let pay = |wallet: &mut Wallet| {
                wallet.coins += if finished.winners.contains(&seat.seat) { 30 } else { 10 };
                Ok(())
            };
            rooms.saved_data(player).update_once(finished.id, pay).await?;
        }
        Ok(())
    }
}

/// Puts a look on, and buys it first if need be.
async fn wear(caller: Caller, Json(look): Json<Look>) -> Result<Json<Wallet>, Refusal> {
    let buy = |wallet: &mut Wallet| {
        let price = if wallet.looks.insert(look) { look.price() } else { 0 };
        wallet.coins = wallet.coins.checked_sub(price).ok_or(Refusal::new("too few coins"))?;
        wallet.wearing = Some(look);
        Ok(())
    };
    caller.saved_data()?.update(buy).await.map(Json)
}
