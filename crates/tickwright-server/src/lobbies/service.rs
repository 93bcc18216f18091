//! What a lobby needs of the game, and how it is shown.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use tickwright_net::{JoinError, RoomId};
use utoipa::ToSchema;

use super::arrangement::{check_team, obstacle, room_plan};
use crate::accounts::Caller;
use crate::groups::Groups;
use crate::http::Limit;
use crate::model::{Error, Group, JoinRequest, LobbyBot, Member, Shape};
use crate::rooms::{RoomInfo, RoomService};

/// What the routes of lobbies work with.
pub(crate) struct Lobbies {
    pub(crate) groups: Groups,
    pub(crate) rooms: Arc<RoomService>,
}

/// The caller's lobby.
#[derive(Serialize, ToSchema)]
pub(super) struct Lobby {
    /// Whoever knows it may join.
    code: String,
    /// The id of the member who has been in it longest.
    host: String,
    members: Vec<LobbyMember>,
    bots: Vec<LobbyBot>,
    settings: Value,
    /// The caller's own. Those of the others may be secret.
    options: Value,
    /// 0 if each plays alone.
    teams: u8,
    max_players: usize,
    /// Whether the game has a bot to add.
    has_bot: bool,
    /// Why the host cannot start the match yet, in words.
    #[schema(required)]
    obstacle: Option<String>,
    /// The id of the room that it last opened. `/api/me/seats/{id}` gives a member their seat there.
    #[schema(required)]
    room: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct LobbyMember {
    id: String,
    /// Text from a user.
    name: String,
    #[schema(required)]
    team: Option<u8>,
    ready: bool,
}

impl Lobbies {
    /// Settings that the rules have since come to refuse give way to the default.
    pub(super) fn shape(&self, lobby: &Group) -> Result<Shape, Error> {
        let hooks = &self.groups.hooks;
        hooks.check_settings(lobby.state.settings.clone()).or_else(|_| hooks.check_settings(None))
    }

    pub(super) fn check_bots(
        &self,
        bots: &[LobbyBot],
        lobby: &Group,
        shape: &Shape,
    ) -> Result<(), Error> {
        let most = *shape.players.end();
        if lobby.members.len() + bots.len() > most {
            return Err(Error::conflict(format!("the lobby's match takes {most} players")));
        }
        for LobbyBot { level, team } in bots {
            check_team(*team, shape)?;
            if !self.groups.hooks.has_bot(*level) {
                return Err(Error::invalid(JoinError::NoSuchBot(*level)));
            }
        }
        Ok(())
    }

    /// Asks the game's hooks about a lobby's room and about each member, and opens it.
    pub(super) async fn open_room(&self, host: &Caller, lobby: &Group) -> Result<RoomId, Error> {
        let shape = self.shape(lobby)?;
        if let Some(why) = obstacle(lobby, &shape) {
            return Err(Error::conflict(why));
        }
        self.groups.limits.count_from(Limit::Rooms, host.address())?;
        let hooks = &self.groups.hooks;
        let mut plan = hooks.check_room(host, room_plan(lobby, &shape)).await?;
        plan.bot_teams = lobby.state.bots.iter().filter_map(|bot| bot.team).collect();

        let invitation = self.rooms.new_invitation();
        let mut requests = Vec::new();
        for member in &lobby.members {
            let room = RoomInfo::planned(invitation.id, &plan);
            let request = if member.player == lobby.leader() {
                hooks.check_join(host, room, host.join_request(member.options.clone())?).await?
            } else {
                self.groups.vouch(member, room).await?
            };
            requests.push(JoinRequest { team: member.team, ..request });
        }
        self.rooms.open(&invitation, plan, requests, Some(host.address())).await?;
        Ok(invitation.id)
    }

    pub(super) fn show(&self, lobby: &Group, player: &str) -> Result<Lobby, Error> {
        let shape = self.shape(lobby)?;
        let member = |Member { player, name, team, ready, .. }: Member| LobbyMember {
            id: player,
            name,
            team,
            ready,
        };
        Ok(Lobby {
            code: self.groups.code(lobby),
            host: lobby.leader().into(),
            members: lobby.members.iter().cloned().map(member).collect(),
            bots: lobby.state.bots.clone(),
            options: lobby.member(player).and_then(|own| own.options.clone()).unwrap_or_default(),
            teams: shape.teams,
            max_players: *shape.players.end(),
            has_bot: self.groups.hooks.has_bot(0),
            obstacle: obstacle(lobby, &shape),
            room: lobby.state.room.clone(),
            settings: shape.settings.unwrap_or_default(),
        })
    }
}
