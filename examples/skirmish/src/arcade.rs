//! Skirmish's server code: two ranked queues, coins for playing in them, and looks to spend those on.

use std::error::Error;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skirmish::{Look, Settings, Skirmish};
use tickwright::server::axum::{Json, Router, routing::post};
use tickwright::server::{
    Caller, FinishedMatch, Hooks, NewPlayer, Queue, Refusal, RoomInfo, Rooms,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Wallet {
    coins: u32,
    looks: Vec<Look>,
    wearing: Option<Look>,
}

pub(crate) struct Arcade {
    pub(crate) ranked_seconds: u32,
}

impl Hooks<Skirmish> for Arcade {
    fn queues(&self) -> Vec<Queue<Skirmish>> {
        let ball = Queue::new("ball", Settings::ball(self.ranked_seconds), 4..=4);
        vec![ball, Queue::new("hunt", Settings::hunt(self.ranked_seconds), 8..=64)]
    }

    fn routes(self: Arc<Self>, _: Rooms<Skirmish>) -> Router {
        Router::new().route("/wear", post(wear))
    }

    async fn join(
        &self,
        caller: &Caller,
        _: &RoomInfo,
        player: &mut NewPlayer<Skirmish>,
    ) -> Result<(), Refusal> {
        let wallet = match caller.saved_data() {
            Ok(data) => data.read().await?,
            Err(_) => Wallet::default(),
        };
        player.options.look =
            player.options.look.filter(|look| wallet.looks.contains(look)).or(wallet.wearing);
        Ok(())
    }

    async fn finished(
        &self,
        finished: &FinishedMatch,
        rooms: &Rooms<Skirmish>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        for seat in finished.players.iter().filter(|seat| seat.forfeit.is_none()) {
            let (Some(player), Some(_)) = (&seat.player, seat.rating) else { continue };
            let prize = if finished.winners.contains(&seat.seat) { 30 } else { 10 };
            let pay = |wallet: &mut Wallet| {
                wallet.coins += prize;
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
        if !wallet.looks.contains(&look) {
            let left = wallet.coins.checked_sub(look.price());
            wallet.coins = left.ok_or(Refusal::new("You have too few coins."))?;
            wallet.looks.push(look);
        }
        wallet.wearing = Some(look);
        Ok(())
    };
    caller.saved_data()?.update(buy).await.map(Json)
}
