//! Each player's skill on each ladder. The unnamed ladder is in `players`, and the rest in `ratings`.

use super::error::StoreError;
use super::handle::Store;
use super::sql::{Target, Transaction, sql};
use crate::model::Skill;

impl Store {
    /// A player's skill on the ladder of `queue`. It is a newcomer's if they have not played there.
    pub(crate) async fn skill(&self, player: &str, queue: &str) -> Result<Skill, StoreError> {
        read_skill(player, queue, self.into()).await
    }
}

pub(super) async fn read_skill(
    player: &str,
    queue: &str,
    on: Target<'_>,
) -> Result<Skill, StoreError> {
    let select = "SELECT rating, uncertainty FROM players WHERE id = $1 AND $2 = ''
        UNION ALL SELECT rating, uncertainty FROM ratings WHERE player = $1 AND queue = $2";
    let row = sql!(select, player, queue).row(on).await?;
    Ok(row.map(|(rating, uncertainty)| Skill { rating, uncertainty }).unwrap_or_default())
}

/// Counts a rated match for `player`, who has this `skill` after it.
pub(super) async fn count_match(
    player: &str,
    queue: &str,
    skill: Skill,
    has_won: bool,
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let statement = if queue.is_empty() {
        sql!(
            "UPDATE players SET rating = $2, uncertainty = $3,
                ranked_matches = ranked_matches + 1, ranked_wins = ranked_wins + $4
            WHERE id = $1 AND $5 = ''"
        )
    } else {
        sql!(
            "INSERT INTO ratings VALUES ($1, $5, $2, $3, 1, $4) ON CONFLICT (player, queue)
            DO UPDATE SET rating = $2, uncertainty = $3, ranked_matches = ratings.ranked_matches + 1,
                ranked_wins = ratings.ranked_wins + $4"
        )
    };
    let statement = statement.bind(player).bind(skill.rating).bind(skill.uncertainty);
    statement.bind(has_won).bind(queue).run(transaction).await?;
    Ok(())
}
