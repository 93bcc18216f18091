//! A room as administrators see it.

use serde::{Deserialize, Serialize};
use tickwright_core::{Presence, Seat};
use tickwright_net::{Phase, RoomReport, SeatReport, Transport};
use utoipa::ToSchema;

use crate::model::SeatOwner;

/// A room at this moment.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct RoomDetail {
    match_id: String,
    #[schema(value_type = String)]
    pub(super) phase: Phase,
    tick: u32,
    shard: usize,
    spectators: usize,
    pub(super) seats: Vec<SeatDetail>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct SeatDetail {
    pub(super) seat: u8,
    /// Text from a user.
    name: String,
    #[schema(required)]
    pub(super) player: Option<String>,
    pub(super) bot: bool,
    /// `present`, `absent` or `left`.
    #[schema(value_type = String)]
    pub(super) presence: Presence,
    /// The round trip that its client reports, while it has a socket.
    #[schema(required)]
    ping_ms: Option<u32>,
    /// Changes of input that missed their tick, on that socket.
    #[schema(required)]
    late_inputs: Option<u32>,
    /// `websocket` or `webtransport`, while it has a socket.
    #[schema(value_type = Option<String>)]
    transport: Option<Transport>,
    /// The share of its datagrams lost lately, while it is on WebTransport.
    loss_pct: Option<f64>,
}

impl RoomDetail {
    /// Each signed-in player who holds a seat, and that seat.
    pub(crate) fn holders(&self) -> impl Iterator<Item = (&str, Seat)> {
        let held = self.seats.iter().filter(|seat| seat.presence != Presence::Left);
        held.filter_map(|seat| Some((seat.player.as_deref()?, Seat(seat.seat))))
    }

    /// Whether its match is under way with `player` in it. A ranked one counts while they are away.
    pub(super) fn is_being_played_by(&self, player: &str, is_ranked: bool) -> bool {
        let is_theirs = |seat: &SeatDetail| {
            let is_away = is_ranked && seat.presence == Presence::Absent;
            seat.player.as_deref() == Some(player)
                && (is_away || seat.presence == Presence::Present)
        };
        matches!(self.phase, Phase::Playing | Phase::Countdown) && self.seats.iter().any(is_theirs)
    }

    pub(super) fn of(report: RoomReport, shard: usize) -> RoomDetail {
        let RoomReport { id, phase, tick, spectators, seats } = report;
        let seats = seats.into_iter().map(SeatDetail::of).collect();
        RoomDetail { match_id: id.to_string(), phase, tick, shard, spectators, seats }
    }
}

impl SeatDetail {
    fn of(report: SeatReport) -> SeatDetail {
        let SeatReport { seat, participant, presence, ping_ms, late_inputs, loss } = report;
        SeatDetail {
            seat: seat.0,
            name: participant.name,
            player: participant.account.as_deref().and_then(SeatOwner::player_in),
            bot: participant.bot,
            presence,
            ping_ms,
            late_inputs,
            transport: ping_ms.map(|_| Transport::in_use(loss)),
            loss_pct: loss.map(|share| (share * 1000.0).round() / 10.0),
        }
    }
}
