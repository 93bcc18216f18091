//! What a game keeps for each player between matches.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::coordination::Coordinator;
use crate::model::{Error, ErrorKind, Event, Refusal};
use crate::store::{Rewrite, Store};

const MAX_BYTES: usize = 64 << 10;
const MAX_KEY_BYTES: usize = 128;

/// One player's saved data, which is up to 64 KiB of JSON. Only the game's server code writes it,
/// and the player reads it at `/api/me/data`.
///
/// [`Caller::saved_data`](crate::Caller::saved_data) and
/// [`Rooms::saved_data`](crate::Rooms::saved_data) give one. Each method reads the data as a type of
/// the game's own, which is its default for a player who has none.
///
/// ```
/// # use serde::{Deserialize, Serialize};
/// # use tickwright_server::{Caller, Refusal};
/// #[derive(Default, Serialize, Deserialize)]
/// #[serde(default)]
/// struct Wallet {
///     coins: u32,
///     potions: u32,
/// }
///
/// async fn buy_potion(caller: Caller) -> Result<(), Refusal> {
///     let buy = |wallet: &mut Wallet| {
///         wallet.coins = wallet.coins.checked_sub(5).ok_or(Refusal::new("A potion costs 5."))?;
///         wallet.potions += 1;
///         Ok(())
///     };
///     caller.saved_data()?.update(buy).await?;
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct SavedData {
    all: AllSavedData,
    player: String,
}

/// The way to every player's saved data. Each change is one transaction, so a panic leaves none
/// half made.
pub(crate) struct AllSavedData(AssertUnwindSafe<(Arc<Store>, Arc<dyn Coordinator>)>);

impl SavedData {
    /// Reads the data.
    ///
    /// # Errors
    ///
    /// The database is away, or what is stored is not a `T`.
    pub async fn read<T: DeserializeOwned + Default>(&self) -> Result<T, Refusal> {
        let saved = self.all.store().saved_data(&self.player).await;
        let saved = saved.map_err(|error| Refusal(error.into()))?;
        parse(saved.as_ref().map(|saved| &*saved.json)).map_err(Refusal)
    }

    /// Lets `change` change the data, stores it, and gives it. Changes to one player's data take
    /// turns, on every node, so each sees what the last one left. Keep `change` quick, as others
    /// wait for it.
    ///
    /// # Errors
    ///
    /// Nothing is stored if `change` refuses, if the data would pass its limits, if what is stored is
    /// not a `T`, or if the player has deleted their account. If the database is away, the change may
    /// or may not have been stored.
    pub async fn update<T: Serialize + DeserializeOwned + Default>(
        &self,
        change: impl FnOnce(&mut T) -> Result<(), Refusal> + Send,
    ) -> Result<T, Refusal> {
        self.apply(None, change).await.map_err(Refusal)
    }

    /// Does as [`update`](SavedData::update) does, unless a change with this `key` has ever been
    /// stored for the player. It then only gives the data. Use a match's id for a reward, so that it
    /// is given exactly once.
    ///
    /// # Errors
    ///
    /// It fails as [`update`](SavedData::update) does, and if the key is over 128 bytes. It is always
    /// safe to call it again.
    pub async fn update_once<T: Serialize + DeserializeOwned + Default>(
        &self,
        key: impl fmt::Display,
        change: impl FnOnce(&mut T) -> Result<(), Refusal> + Send,
    ) -> Result<T, Refusal> {
        self.apply(Some(key.to_string()), change).await.map_err(Refusal)
    }

    async fn apply<T: Serialize + DeserializeOwned + Default>(
        &self,
        key: Option<String>,
        change: impl FnOnce(&mut T) -> Result<(), Refusal> + Send,
    ) -> Result<T, Error> {
        let rewrite = |old: Option<&str>| {
            let mut data: T = parse(old)?;
            change(&mut data).map_err(|Refusal(error)| error)?;
            let json = serde_json::to_string(&data).map_err(unusable)?;
            check_limits(&json)?;
            // A NaN, for one, is written as something that does not read back.
            parse::<T>(Some(&json))?;
            Ok(json)
        };
        parse(self.rewrite(key.as_deref(), Box::new(rewrite)).await?.as_deref())
    }

    async fn rewrite(
        &self,
        key: Option<&str>,
        rewrite: Rewrite<'_>,
    ) -> Result<Option<String>, Error> {
        if key.is_some_and(|key| key.len() > MAX_KEY_BYTES) {
            return Err(Error::invalid(format!("a change's key may be {MAX_KEY_BYTES} bytes")));
        }
        let (store, coordinator) = &*self.all.0;
        let json = store.rewrite_saved_data(&self.player, key, rewrite).await?;
        coordinator.notify(std::slice::from_ref(&self.player), Event::Data).await;
        Ok(json)
    }
}

impl AllSavedData {
    pub(crate) fn new(store: Arc<Store>, coordinator: Arc<dyn Coordinator>) -> AllSavedData {
        AllSavedData(AssertUnwindSafe((store, coordinator)))
    }

    pub(crate) fn of(&self, player: &str) -> SavedData {
        SavedData { all: self.clone(), player: player.into() }
    }

    pub(super) fn store(&self) -> &Store {
        let (store, _) = &*self.0;
        store
    }
}

impl Clone for AllSavedData {
    fn clone(&self) -> AllSavedData {
        AllSavedData(AssertUnwindSafe(self.0.clone()))
    }
}

impl fmt::Debug for SavedData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SavedData").field(&self.player).finish()
    }
}

fn parse<T: DeserializeOwned + Default>(json: Option<&str>) -> Result<T, Error> {
    json.map_or_else(|| Ok(T::default()), |json| serde_json::from_str(json).map_err(unusable))
}

fn check_limits(json: &str) -> Result<(), Error> {
    if json.len() > MAX_BYTES {
        let why = format!("saved data may be {MAX_BYTES} bytes of JSON, not {}", json.len());
        return Err(Error::new(ErrorKind::TooLarge, why));
    }
    // Reading it refuses what is nested too deeply.
    serde_json::from_str::<Value>(json).map(drop).map_err(unusable)
}

fn unusable(error: serde_json::Error) -> Error {
    let why = format!("saved data does not fit the game's type for it: {error}");
    tracing::error!(?why, "a player's data cannot be used");
    Error::new(ErrorKind::Internal, why)
}
