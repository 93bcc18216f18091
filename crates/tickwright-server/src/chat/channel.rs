//! From the name that a player gives a channel to who is in it. A name says only "my party" or "my
//! team", so there is none by which to ask for another's.

use std::collections::BTreeMap;

use tickwright_net::RoomId;

use super::message::ChatChannel;
use crate::model::{Error, GroupKind};
use crate::rooms::RoomService;

/// A channel that a player is in.
pub(super) struct Channel {
    pub(super) kind: ChatChannel,
    /// What its members call it.
    pub(super) name: String,
    /// What its messages are stored under, which no other channel's are.
    pub(super) key: String,
    pub(super) members: Vec<String>,
}

impl Channel {
    pub(super) async fn find(
        name: &str,
        player: &str,
        rooms: &RoomService,
    ) -> Result<Channel, Error> {
        let room = |id: &str| id.parse().map_err(|_| Error::no_such_room());
        match name.split_once('-').unwrap_or((name, "")) {
            ("party", "") => Channel::of_group(GroupKind::Party, player, rooms).await,
            ("lobby", "") => Channel::of_group(GroupKind::Lobby, player, rooms).await,
            ("room", id) => Channel::of_room(ChatChannel::Room, room(id)?, player, rooms).await,
            ("team", id) => Channel::of_room(ChatChannel::Team, room(id)?, player, rooms).await,
            _ => Err(Error::not_found("a channel is party, lobby, room-ID or team-ID")),
        }
    }

    async fn of_group(
        kind: GroupKind,
        player: &str,
        rooms: &RoomService,
    ) -> Result<Channel, Error> {
        let group = rooms.store.group_of(kind, player).await?.ok_or_else(|| kind.not_in_one())?;
        Ok(Channel {
            kind: match kind {
                GroupKind::Party => ChatChannel::Party,
                GroupKind::Lobby => ChatChannel::Lobby,
            },
            name: kind.to_string(),
            key: format!("{kind}:{}", group.id),
            members: group.players(),
        })
    }

    async fn of_room(
        kind: ChatChannel,
        id: RoomId,
        player: &str,
        rooms: &RoomService,
    ) -> Result<Channel, Error> {
        let entry = rooms.find(id).await?;
        let room = rooms.inspect(&entry).await?;
        // Someone with two seats is of the team of the first.
        let mut seats = BTreeMap::new();
        for (holder, seat) in room.holders() {
            seats.entry(holder.to_owned()).or_insert(seat);
        }
        let own =
            *seats.get(player).ok_or_else(|| Error::forbidden("you hold no seat in this room"))?;
        let (name, key) = match (kind, own.team(entry.label.teams)) {
            (ChatChannel::Team, None) => return Err(Error::not_found("this match has no teams")),
            (ChatChannel::Team, Some(team)) => {
                seats.retain(|_, seat| seat.team(entry.label.teams) == Some(team));
                (format!("team-{id}"), format!("team:{id}:{team}"))
            }
            _ => (format!("room-{id}"), format!("room:{id}")),
        };
        Ok(Channel { kind, name, key, members: seats.into_keys().collect() })
    }
}
