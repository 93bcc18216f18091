//! The leaderboard, and how a player's rating has moved.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::StoreError;
use super::handle::Store;
use super::sql::sql;

pub(super) const LEADERS: &str = "SELECT id, name, rating, ranked_matches, ranked_wins FROM players
    WHERE ranked_matches > 0 AND kind <> 'guest' AND ban IS NULL AND (rating, id) < ($1, $2)
    ORDER BY rating DESC, id DESC LIMIT $3";

const NAMED_LEADERS: &str = "SELECT id, name, ratings.rating, ratings.ranked_matches,
        ratings.ranked_wins FROM ratings CROSS JOIN players
    WHERE queue = $4 AND (ratings.rating, player) < ($1, $2) AND id = player
        AND kind <> 'guest' AND ban IS NULL
    ORDER BY ratings.rating DESC, player DESC LIMIT $3";

pub(super) const RATINGS: &str = "SELECT ended_at, rating_after / 1000 AS rating FROM (
        SELECT match_position, rating_after FROM match_players
        WHERE player = $1 AND ladder = $3 AND rating_after IS NOT NULL
        ORDER BY match_position DESC LIMIT $2
    ) AS latest CROSS JOIN matches WHERE position = match_position ORDER BY position";

/// A player on the leaderboard, with their rating in thousandths.
#[derive(Deserialize)]
pub(crate) struct Rated {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) rating: i64,
    pub(crate) ranked_matches: u32,
    pub(crate) ranked_wins: u32,
}

/// How a player stands on the ladder of a named queue.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Ladder {
    queue: String,
    rating: i64,
    ranked_matches: u32,
    ranked_wins: u32,
}

/// A player's rating after one match.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct RatingPoint {
    ended_at: i64,
    rating: i64,
}

impl Store {
    /// Up to `count` players who stand below this rating and id on a queue's ladder, best first.
    pub(crate) async fn leaders(
        &self,
        queue: &str,
        rating: i64,
        id: &str,
        count: usize,
    ) -> Result<Vec<Rated>, StoreError> {
        let select = match queue {
            "" => sql!(LEADERS, rating, id, count),
            _ => sql!(NAMED_LEADERS, rating, id, count, queue),
        };
        select.rows(self).await
    }

    /// The named ladders that a player has played on.
    pub(crate) async fn ladders(&self, player: &str) -> Result<Vec<Ladder>, StoreError> {
        let select = "SELECT queue, rating / 1000 AS rating, ranked_matches, ranked_wins
            FROM ratings WHERE player = $1 ORDER BY queue";
        sql!(select, player).rows(self).await
    }

    /// A player's last `count` ratings on a queue's ladder, oldest first.
    pub(crate) async fn ratings(
        &self,
        player: &str,
        queue: &str,
        count: usize,
    ) -> Result<Vec<RatingPoint>, StoreError> {
        sql!(RATINGS, player, count, queue).rows(self).await
    }
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;
    use crate::store::Location;
    use crate::store::matches::MatchFilter;

    /// A plan that searches the right index in its order costs the same however large the table is.
    #[tokio::test]
    async fn every_page_is_read_in_order_from_its_own_index_and_scans_no_table() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
        for (select, index) in [
            (LEADERS, "leaderboard ("),
            (NAMED_LEADERS, "ladders (queue=? AND "),
            (RATINGS, "rated_history (player=? AND ladder=?)"),
            (MatchFilter::Public.select(), "public_matches (position<?)"),
            (MatchFilter::PublicOf("").select(), "public_history (player=? AND match_position<?)"),
            (MatchFilter::AllOf("").select(), " history (player=? AND match_position<?)"),
        ] {
            let explain = sql!(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {select}")), 1, 1, 1, 1);
            let steps: Vec<(i64, i64, i64, String)> = explain.rows(&store).await.unwrap();
            let within_a_page = |step: &str| ["SCAN page", "SCAN latest"].contains(&step);
            let is_slow = |(_, parent, _, step): &(i64, i64, i64, String)| {
                let sorts_a_table = step.contains("B-TREE")
                    && (*parent != 0 || [LEADERS, NAMED_LEADERS].contains(&select));
                sorts_a_table || (step.starts_with("SCAN") && !within_a_page(step))
            };
            assert!(steps.iter().any(|step| step.3.contains(index)), "{index}: {steps:#?}");
            assert!(!steps.iter().any(is_slow), "{steps:#?}");
        }
    }
}
