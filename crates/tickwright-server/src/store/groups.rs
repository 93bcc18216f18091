//! Parties and lobbies. They are in the database, so they outlive any node.

use std::net::IpAddr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::StoreError;
use super::handle::Store;
use super::row::json_column;
use super::sql::{Statement, Target, Transaction, sql};
use crate::clock::{days, now_ms};
use crate::model::{Error, Group, GroupKind, GroupState, Member};

/// How long a group is kept after it last changed, queued or started a match.
pub(super) const GROUP_LIFETIME: Duration = days(1);

/// A row for each member of the group whose id `$id` gives, but for those who are signed out.
macro_rules! members_of {
    ($id:literal) => {
        concat!(
            "SELECT group_members.*, name, state FROM group_members
            JOIN player_groups ON player_groups.id = group_id JOIN sign_ins ON sign_ins.id = sign_in
            JOIN players ON players.id = group_members.player
            WHERE ban IS NULL AND group_id = (",
            $id,
            ") ORDER BY arrival"
        )
    };
}

#[derive(Deserialize)]
struct MemberRow {
    group_id: String,
    #[serde(deserialize_with = "json_column")]
    state: GroupState,
    player: String,
    name: String,
    sign_in: String,
    address: IpAddr,
    #[serde(deserialize_with = "json_column")]
    options: Option<Value>,
    team: Option<u8>,
    ready: bool,
}

impl Store {
    /// The group of this kind that `player` is in.
    pub(crate) async fn group_of(
        &self,
        kind: GroupKind,
        player: &str,
    ) -> Result<Option<Group>, StoreError> {
        let select =
            members_of!("SELECT group_id FROM group_members WHERE player = $1 AND kind = $2");
        let group = read_group(kind, sql!(select, player, kind.as_str()), self.into()).await?;
        Ok(group.filter(|group| group.member(player).is_some()))
    }

    /// The group whose code has this hash, unless everyone has left it.
    pub(crate) async fn group_with_code(
        &self,
        kind: GroupKind,
        hash: &str,
    ) -> Result<Option<Group>, StoreError> {
        let select = members_of!("SELECT id FROM player_groups WHERE code = $1 AND kind = $2");
        read_group(kind, sql!(select, hash, kind.as_str()), self.into()).await
    }

    /// Takes a sign-in that has ended out of its groups, and gives those.
    pub(crate) async fn leave_groups(&self, sign_in: &str) -> Result<Vec<Group>, StoreError> {
        let delete =
            sql!("DELETE FROM group_members WHERE sign_in = $1 RETURNING kind, group_id", sign_in);
        let mut groups = Vec::new();
        for (kind, id) in delete.rows::<(GroupKind, String)>(self).await? {
            groups.extend(read_group(kind, sql!(members_of!("$1"), id), self.into()).await?);
        }
        Ok(groups)
    }

    /// Stores a new group. Its members leave any other of its kind.
    pub(crate) async fn add_group(&self, group: &Group, code_hash: &str) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let insert = "INSERT INTO player_groups VALUES ($1, $2, $3, '', 0)";
        sql!(insert, &group.id, group.kind.as_str(), code_hash).run(&mut transaction).await?;
        write_group(&[], group, &mut transaction).await?;
        transaction.commit().await
    }

    /// Reads a group afresh, lets `edit` change it with nobody else doing so meanwhile, and gives
    /// it as it then is. A new member leaves any other group of its kind.
    pub(crate) async fn edit_group(
        &self,
        Group { id, kind, .. }: &Group,
        edit: impl FnOnce(&mut Group) -> Result<(), Error>,
    ) -> Result<Group, Error> {
        let mut transaction = self.begin().await?;
        let lock = sql!("UPDATE player_groups SET used_at = used_at WHERE id = $1", id);
        lock.run(&mut transaction).await?;
        let select = sql!(members_of!("$1"), id);
        let group = read_group(*kind, select, (&mut transaction).into()).await?;
        let mut group = group.ok_or_else(|| kind.not_in_one())?;
        let old_members = group.members.clone();
        edit(&mut group)?;
        write_group(&old_members, &group, &mut transaction).await?;
        transaction.commit().await?;
        Ok(group)
    }
}

async fn read_group(
    kind: GroupKind,
    select: Statement,
    on: Target<'_>,
) -> Result<Option<Group>, StoreError> {
    let rows: Vec<MemberRow> = select.rows(on).await?;
    let Some(first) = rows.first() else { return Ok(None) };
    let id = first.group_id.clone();
    let state = first.state.clone();
    let member = |MemberRow { player, name, sign_in, address, options, team, ready, .. }| Member {
        player,
        name,
        sign_in,
        address,
        options,
        team,
        ready,
    };
    Ok(Some(Group { id, kind, state, members: rows.into_iter().map(member).collect() }))
}

/// Writes a group's state, and whichever of its members differ from `old_members`.
async fn write_group(
    old_members: &[Member],
    group: &Group,
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let update = "UPDATE player_groups SET state = $1, used_at = $2 WHERE id = $3";
    let state = json!(group.state).to_string();
    sql!(update, state, now_ms(), &group.id).run(&mut *transaction).await?;
    for gone in old_members.iter().filter(|old| group.member(&old.player).is_none()) {
        let delete = "DELETE FROM group_members WHERE player = $1 AND group_id = $2";
        sql!(delete, &gone.player, &group.id).run(&mut *transaction).await?;
    }
    for member in group.members.iter().filter(|member| !old_members.contains(member)) {
        let is_new = old_members.iter().all(|old| old.player != member.player);
        let write = if is_new {
            "INSERT INTO group_members VALUES ($1, $2, $3, (
                SELECT COALESCE(MAX(arrival), 0) + 1 FROM group_members WHERE group_id = $3
            ), $4, $5, $6, $7, $8) ON CONFLICT (player, kind) DO UPDATE SET group_id = $3,
                arrival = excluded.arrival, sign_in = $4, address = $5, options = $6, team = $7,
                ready = $8"
        } else {
            "UPDATE group_members SET sign_in = $4, address = $5, options = $6, team = $7, ready = $8
            WHERE player = $1 AND kind = $2 AND group_id = $3"
        };
        let write = sql!(
            write,
            &member.player,
            group.kind.as_str(),
            &group.id,
            &member.sign_in,
            member.address.to_string(),
            json!(member.options).to_string(),
            member.team,
            member.ready,
        );
        write.run(&mut *transaction).await?;
    }
    Ok(())
}
