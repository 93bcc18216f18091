//! Players' ratings, and how a result moves them.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

/// The model's usual scale, times 60, so that a newcomer has 1500.
const BETA: f64 = 250.0;
/// The model only ever grows surer. This keeps a veteran's rating able to move.
const LEAST_UNCERTAINTY: f64 = 90.0;
/// The model takes a match for a duel with each opponent, so among 64 a newcomer could gain or lose
/// 10,000 points. A match counts for at most this many duels.
const MAX_DUELS: f64 = 7.0;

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
    let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
    let weight = (MAX_DUELS / (players.len() as f64 - 1.0)).min(1.0);
    let rate_one = |(own, &(skill, rank)): (usize, &(Skill, usize))| {
        let before = skill.to_model();
        let mut rating = before.rating;
        let mut variance = before.uncertainty.powi(2);
        for (_, (other, other_rank)) in players.iter().enumerate().filter(|(at, _)| *at != own) {
            let outcome = match rank.cmp(other_rank) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            let (after, _) = weng_lin(&before, &other.to_model(), &outcome, &config);
            rating += weight * (after.rating - before.rating);
            variance += weight * (after.uncertainty.powi(2) - before.uncertainty.powi(2));
        }
        Skill::from_model(WengLinRating { rating, uncertainty: variance.max(0.0).sqrt() })
    };
    players.iter().enumerate().map(rate_one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_of_up_to_eight_is_rated_as_the_model_has_it() {
        use skillratings::{MultiTeamOutcome, weng_lin::weng_lin_multi_team};
        let skill =
            |at: i64| Skill { rating: 1_200_000 + 90_000 * at, uncertainty: 500_000 - 40_000 * at };
        let players: Vec<_> = (0..).map(skill).zip([3, 0, 7, 3, 1, 6, 2, 5]).collect();
        let models: Vec<_> = players.iter().map(|(skill, _)| skill.to_model()).collect();
        let ranks = players.iter().map(|(_, rank)| MultiTeamOutcome::new(*rank));
        let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
        let expected = weng_lin_multi_team(&Vec::from_iter(models.chunks(1).zip(ranks)), &config);
        assert_eq!(
            rate(&players),
            Vec::from_iter(expected.into_iter().flatten().map(Skill::from_model))
        );
    }

    #[test]
    fn a_match_of_64_moves_a_rating_no_further_than_one_of_eight() {
        let ends = |count| {
            let rated = rate(&Vec::from_iter((0..count).map(|rank| (Skill::default(), rank))));
            [rated[0], rated[count - 1]].map(|it| (points(it.rating), points(it.uncertainty)))
        };
        assert_eq!([ends(8), ends(64)], [[(2606, 373), (393, 373)]; 2]);
    }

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
