//! Players' ratings, and how a result moves them.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

/// The model's usual scale, times 60, so that a newcomer has 1500.
const BETA: f64 = 250.0;
/// The model only ever grows surer. This keeps a veteran's rating able to move.
const LEAST_UNCERTAINTY: f64 = 90.0;

/// A Weng-Lin rating, in thousandths of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    pub(crate) rating: i64,
    pub(crate) uncertainty: i64,
}

impl Default for Skill {
    fn default() -> Skill {
        Skill { rating: 1_500_000, uncertainty: 500_000 }
    }
}

impl Skill {
    fn to_model(self) -> WengLinRating {
        WengLinRating {
            rating: self.rating as f64 / 1e3,
            uncertainty: self.uncertainty as f64 / 1e3,
        }
    }

    fn from_model(model: WengLinRating) -> Skill {
        Skill {
            rating: (model.rating * 1e3).round() as i64,
            uncertainty: (model.uncertainty.max(LEAST_UNCERTAINTY) * 1e3).round() as i64,
        }
    }
}

/// A rating as it is shown, in whole points.
pub(crate) fn points(rating: i64) -> i64 {
    rating / 1000
}

/// Gives each player's new skill, from their old one and how many players did better.
pub(crate) fn rate(players: &[(Skill, usize)]) -> Vec<Skill> {
    let ratings: Vec<_> = players.iter().map(|(skill, _)| skill.to_model()).collect();
    let outcomes = players.iter().map(|(_, rank)| MultiTeamOutcome::new(*rank));
    let teams_of_one: Vec<_> = ratings.chunks(1).zip(outcomes).collect();
    let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
    let rated = weng_lin_multi_team(&teams_of_one, &config);
    rated.into_iter().flatten().map(Skill::from_model).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newcomers_move_far_and_veterans_a_little() {
        let after = |skill| -> Vec<i64> {
            rate(&[(skill, 0), (skill, 1)]).iter().map(|it| points(it.rating)).collect()
        };
        assert_eq!(after(Skill::default()), [1658, 1341]);
        assert_eq!(after(Skill { uncertainty: 90_000, ..Skill::default() }), [1510, 1489]);
        assert_eq!(
            rate(&[(Skill { rating: 0, uncertainty: 90_000 }, 0); 2])[0].uncertainty,
            90_000
        );
    }
}
