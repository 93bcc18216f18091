//! What parties and lobbies have in common: making, joining and leaving one, and telling its members.

use std::sync::Arc;

use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::accounts::{AllSavedData, Caller, Session};
use crate::coordination::Coordinator;
use crate::http::{Limit, Limits};
use crate::model::{
    Error, ErrorKind, Group, GroupKind, GroupState, Handshake, JoinRequest, Member, Secret, hash,
    new_id, normalize_code,
};
use crate::rooms::{RoomHooks, RoomInfo};
use crate::store::Store;

/// How many removed players a group remembers, to keep them out.
const MAX_REMOVED: usize = 64;

/// The groups of one kind.
#[derive(Clone)]
pub(crate) struct Groups {
    pub(crate) kind: GroupKind,
    pub(crate) store: Arc<Store>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) secret: Arc<Secret>,
    pub(crate) hooks: Arc<dyn RoomHooks>,
    pub(crate) limits: Arc<Limits>,
}

/// A request to join a party or a lobby.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupInvitation {
    pub(crate) code: String,
    /// The game's options for the caller's seats.
    pub(crate) options: Option<Value>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Optional {
    /// With this, someone who is in none gets null and not 404, which a browser would log.
    #[serde(default)]
    optional: bool,
}

/// One player of a party or a lobby, as the others see them.
#[derive(Serialize, ToSchema)]
pub(crate) struct GroupMember {
    id: String,
    /// Text from a user.
    name: String,
}

impl Groups {
    pub(crate) async fn find(&self, player: &str) -> Result<Option<Group>, Error> {
        Ok(self.store.group_of(self.kind, player).await?)
    }

    /// The group of `player`, who must be in one.
    pub(crate) async fn of(&self, player: &str) -> Result<Group, Error> {
        self.find(player).await?.ok_or_else(|| self.kind.not_in_one())
    }

    /// The group of `player`, who must be in one unless that is `optional`.
    pub(crate) async fn look_up(
        &self,
        player: &str,
        Optional { optional }: Optional,
    ) -> Result<Option<Group>, Error> {
        if optional { self.find(player).await } else { self.of(player).await.map(Some) }
    }

    pub(crate) fn code(&self, group: &Group) -> String {
        self.secret.group_code(&group.id)
    }

    /// The caller, as they would be on joining with these options.
    pub(crate) fn newcomer(
        &self,
        caller: &Caller,
        options: Option<Value>,
    ) -> Result<Member, Error> {
        let Session { player, sign_in } = caller.signed_in()?;
        self.limits.count_from(Limit::Seats, caller.address())?;
        Ok(Member {
            player: player.id.clone(),
            name: player.name.clone(),
            sign_in: sign_in.clone(),
            address: caller.address(),
            options: self.hooks.check_options(options)?,
            team: None,
            ready: false,
        })
    }

    pub(crate) async fn create(&self, leader: Member, state: GroupState) -> Result<Group, Error> {
        let group = Group { id: new_id(), kind: self.kind, members: vec![leader], state };
        self.store.add_group(&group, &hash(&self.code(&group))).await?;
        self.announce(&group).await;
        Ok(group)
    }

    /// Moves `newcomer` into the group that has `code`, if `admit` lets the group be as it then is.
    /// Someone who is in it already only moves to this sign-in.
    pub(crate) async fn join(
        &self,
        code: &str,
        newcomer: Member,
        admit: impl FnOnce(&mut Group) -> Result<(), Error>,
    ) -> Result<Group, Error> {
        let kind = self.kind;
        let group = self.store.group_with_code(kind, &hash(&normalize_code(code))).await?;
        let group = group.ok_or_else(|| Error::not_found(format!("there is no such {kind}")))?;
        let former = self.find(&newcomer.player).await?;
        let join = |group: &mut Group| {
            if group.state.removed.contains(&newcomer.player) {
                return Err(Error::forbidden(format!("you have been removed from this {kind}")));
            }
            if let Ok(member) = group.member_mut(&newcomer.player) {
                member.sign_in = newcomer.sign_in;
                member.address = newcomer.address;
                return Ok(());
            }
            group.members.push(newcomer);
            admit(group)
        };
        let group = self.store.edit_group(&group, join).await?;
        self.announce(&group).await;
        if let Some(former) = former.filter(|former| former.id != group.id) {
            self.announce(&former).await;
        }
        Ok(group)
    }

    /// Lets `edit` change the group of `player`, and tells all who were in it.
    pub(crate) async fn edit(
        &self,
        player: &str,
        edit: impl FnOnce(&mut Group) -> Result<(), Error>,
    ) -> Result<Group, Error> {
        self.limits.count(Limit::GroupChanges, player)?;
        let group = self.of(player).await?;
        let mut concerned = Vec::new();
        let edit = |group: &mut Group| {
            concerned = group.players();
            group.member_mut(player)?;
            edit(group)
        };
        let group = self.store.edit_group(&group, edit).await?;
        self.coordinator.notify(&concerned, self.kind.event()).await;
        Ok(group)
    }

    /// Changes the caller's own place in their group, which is this sign-in's from now on.
    pub(crate) fn own_place<'a>(
        group: &'a mut Group,
        caller: &Caller,
    ) -> Result<&'a mut Member, Error> {
        let Session { player, sign_in } = caller.signed_in()?;
        let member = group.member_mut(&player.id)?;
        member.sign_in = sign_in.clone();
        member.address = caller.address();
        Ok(member)
    }

    /// Takes `player` out of their group, if they are in one.
    pub(crate) async fn leave(&self, player: &str) -> Result<(), Error> {
        let leave = |group: &mut Group| {
            group.members.retain(|member| member.player != player);
            Ok(())
        };
        match self.edit(player, leave).await {
            Err(error) if error != self.kind.not_in_one() => Err(error),
            _ => Ok(()),
        }
    }

    /// Has `leader` take `player` out of their group for good.
    pub(crate) async fn remove(&self, leader: &str, player: &str) -> Result<(), Error> {
        let remove = |group: &mut Group| {
            group.check_leader(leader)?;
            if player == leader || group.member(player).is_none() {
                return Err(Error::not_found(format!(
                    "the {} has no other member with that id",
                    self.kind
                )));
            }
            group.members.retain(|member| member.player != player);
            group.state.removed.insert(0, player.into());
            group.state.removed.truncate(MAX_REMOVED);
            Ok(())
        };
        self.edit(leader, remove).await.map(drop)
    }

    /// Asks the game's `join` hook about a member, on whose behalf the leader wants a seat.
    pub(crate) async fn vouch(
        &self,
        member: &Member,
        room: RoomInfo,
    ) -> Result<JoinRequest, Error> {
        let ask = async {
            let handshake = Handshake { headers: HeaderMap::new(), address: member.address };
            let saved_data = AllSavedData::new(self.store.clone(), self.coordinator.clone());
            let caller = Caller::recall(handshake, Some(&member.sign_in), &saved_data).await?;
            self.hooks.check_join(&caller, room, caller.join_request(member.options.clone())?).await
        };
        ask.await.map_err(|error| match error.kind {
            // A 401 would tell the leader's page that its own sign-in had ended.
            ErrorKind::SignedOut => Error::conflict(format!("{} is signed out", member.name)),
            _ => Error { message: format!("{}: {}", member.name, error.message), ..error },
        })
    }

    /// Tells a group's members to look at it again.
    pub(crate) async fn announce(&self, group: &Group) {
        self.coordinator.notify(&group.players(), self.kind.event()).await;
    }
}

impl GroupMember {
    pub(crate) fn of(member: &Member) -> GroupMember {
        GroupMember { id: member.player.clone(), name: member.name.clone() }
    }
}
