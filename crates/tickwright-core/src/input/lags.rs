use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Game, Seat};

/// How many ticks behind the match each seat's picture is. In a game that does not compensate for
/// lag it holds nothing, and packs to nothing.
pub(crate) struct Lags<G> {
    ticks: Vec<u8>,
    game: PhantomData<G>,
}

impl<G: Game> Lags<G> {
    pub(crate) fn get(&self, seat: Seat) -> u8 {
        self.ticks.get(seat.index()).copied().unwrap_or(0)
    }

    /// Sets the lag of `seat`, or the game's bound if that is less.
    pub(crate) fn set(&mut self, seat: Seat, ticks: u8) {
        if G::MAX_LAG_TICKS > 0 {
            self.ticks.resize(self.ticks.len().max(seat.index() + 1), 0);
            self.ticks[seat.index()] = ticks.min(G::MAX_LAG_TICKS);
        }
    }
}

impl<G> Default for Lags<G> {
    fn default() -> Self {
        Lags { ticks: Vec::new(), game: PhantomData }
    }
}

impl<G: Game> Clone for Lags<G> {
    fn clone(&self) -> Self {
        let ticks = if G::MAX_LAG_TICKS > 0 { self.ticks.clone() } else { Vec::new() };
        Lags { ticks, game: PhantomData }
    }
}

impl<G: Game> Serialize for Lags<G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if G::MAX_LAG_TICKS > 0 { self.ticks.serialize(to) } else { to.serialize_unit() }
    }
}

impl<'de, G: Game> Deserialize<'de> for Lags<G> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if G::MAX_LAG_TICKS == 0 {
            return <()>::deserialize(from).map(|()| Lags::default());
        }
        Ok(Lags { ticks: Vec::deserialize(from)?, game: PhantomData })
    }
}
