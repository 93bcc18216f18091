//! Players who have come together outside a match, as a party or in a lobby.

use std::fmt;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::error::{Error, ErrorKind};
use super::event::Event;

/// What a group is for. A player may be in one of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GroupKind {
    Party,
    Lobby,
}

/// A party or a lobby.
#[derive(Clone, PartialEq)]
pub(crate) struct Group {
    pub(crate) id: String,
    pub(crate) kind: GroupKind,
    /// In the order in which they came. The first leads.
    pub(crate) members: Vec<Member>,
    pub(crate) state: GroupState,
}

/// What a group holds besides its members. It is stored as JSON, so a field may be added, with a
/// default, but never renamed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GroupState {
    /// The players whom the leader has removed, newest first.
    pub(crate) removed: Vec<String>,
    pub(crate) settings: Option<Value>,
    pub(crate) bots: Vec<LobbyBot>,
    /// The id of the room that a lobby last opened.
    pub(crate) room: Option<String>,
}

/// One player of a group.
#[derive(Clone, PartialEq)]
pub(crate) struct Member {
    pub(crate) player: String,
    pub(crate) name: String,
    /// The sign-in that their seats are for. They are no longer a member once it has ended.
    pub(crate) sign_in: String,
    pub(crate) address: IpAddr,
    pub(crate) options: Option<Value>,
    pub(crate) team: Option<u8>,
    pub(crate) ready: bool,
}

/// A computer player in a lobby.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct LobbyBot {
    /// Counted from 0.
    pub(crate) level: u8,
    /// Left out, it is the team with the fewest players.
    pub(crate) team: Option<u8>,
}

impl GroupKind {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            GroupKind::Party => "party",
            GroupKind::Lobby => "lobby",
        }
    }

    /// What its members are told when it changes.
    pub(crate) fn event(self) -> Event {
        match self {
            GroupKind::Party => Event::Party,
            GroupKind::Lobby => Event::Lobby,
        }
    }

    /// The error for a player who is in no group of this kind.
    pub(crate) fn not_in_one(self) -> Error {
        let kind = match self {
            GroupKind::Party => ErrorKind::NotInParty,
            GroupKind::Lobby => ErrorKind::NotInLobby,
        };
        Error::new(kind, format!("you are not in a {self}"))
    }
}

impl fmt::Display for GroupKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Group {
    pub(crate) fn players(&self) -> Vec<String> {
        self.members.iter().map(|member| member.player.clone()).collect()
    }

    pub(crate) fn member(&self, player: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.player == player)
    }

    pub(crate) fn member_mut(&mut self, player: &str) -> Result<&mut Member, Error> {
        let member = self.members.iter_mut().find(|member| member.player == player);
        member.ok_or_else(|| self.kind.not_in_one())
    }

    /// The id of the leader, which is empty once everyone has left.
    pub(crate) fn leader(&self) -> &str {
        self.members.first().map_or("", |member| &member.player)
    }

    /// Refuses anyone but the leader.
    pub(crate) fn check_leader(&self, player: &str) -> Result<(), Error> {
        if self.leader() == player {
            return Ok(());
        }
        let leader = match self.kind {
            GroupKind::Party => "the party's leader",
            GroupKind::Lobby => "the lobby's host",
        };
        Err(Error::new(ErrorKind::NotLeader, format!("only {leader} may do that")))
    }
}
