//! Players' ratings, and how a result moves them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_two_teams};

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

/// One player of a rated match.
#[derive(Clone, Copy)]
pub(crate) struct Contestant {
    pub(crate) skill: Skill,
    /// How many players did better.
    pub(crate) rank: usize,
    /// In a match without teams, each is a team of one.
    pub(crate) team: u8,
    pub(crate) has_forfeited: bool,
}

struct Team {
    skills: Vec<WengLinRating>,
    /// That of its best player.
    rank: usize,
}

impl Contestant {
    /// The rank that counts for this player: the best of their team's, unless they deserted it.
    pub(crate) fn rank_among(&self, all: &[Contestant]) -> usize {
        let team_mates = all.iter().filter(|other| other.team == self.team && !self.has_forfeited);
        team_mates.map(|mate| mate.rank).min().unwrap_or(self.rank)
    }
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

/// Gives each contestant's new skill. Each team fights a duel with every other.
pub(crate) fn rate(contestants: &[Contestant]) -> Vec<Skill> {
    let mut teams: BTreeMap<u8, Team> = BTreeMap::new();
    let mut places = Vec::new();
    for contestant in contestants {
        let new = Team { skills: Vec::new(), rank: contestant.rank };
        let team = teams.entry(contestant.team).or_insert(new);
        team.rank = team.rank.min(contestant.rank);
        places.push(team.skills.len());
        team.skills.push(contestant.skill.to_model());
    }

    let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
    let weight = (MAX_DUELS / (teams.len() as f64 - 1.0)).min(1.0);
    let rate_one = |(contestant, place): (&Contestant, usize)| {
        let own = &teams[&contestant.team];
        let rank = contestant.rank_among(contestants);
        let before = contestant.skill.to_model();
        let mut rating = before.rating;
        let mut variance = before.uncertainty.powi(2);
        for (_, other) in teams.iter().filter(|(team, _)| **team != contestant.team) {
            let outcome = match rank.cmp(&other.rank) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            let (after, _) = weng_lin_two_teams(&own.skills, &other.skills, &outcome, &config);
            rating += weight * (after[place].rating - before.rating);
            variance += weight * (after[place].uncertainty.powi(2) - before.uncertainty.powi(2));
        }
        Skill::from_model(WengLinRating { rating, uncertainty: variance.max(0.0).sqrt() })
    };
    contestants.iter().zip(places).map(rate_one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rates players who each play alone, from their skills and ranks.
    fn rate(players: &[(Skill, usize)]) -> Vec<Skill> {
        let alone = |(&(skill, rank), team)| Contestant { skill, rank, team, has_forfeited: false };
        super::rate(&Vec::from_iter(players.iter().zip(0..).map(alone)))
    }

    /// How far each of two teams of two moves, from each seat's rating, rank and forfeit.
    fn doubles(seats: [(i64, usize, bool); 4]) -> Vec<i64> {
        let contestant = |((rating, rank, has_forfeited), seat): ((i64, _, _), u8)| {
            let skill = Skill { rating: rating * 1000, ..Skill::default() };
            Contestant { skill, rank, team: seat % 2, has_forfeited }
        };
        let rated = super::rate(&Vec::from_iter(seats.into_iter().zip(0..).map(contestant)));
        rated.iter().zip(seats).map(|(after, before)| points(after.rating) - before.0).collect()
    }

    #[test]
    fn a_team_is_as_strong_as_its_players_together_and_they_move_together() {
        let even = [(1500, 0, false), (1500, 2, false), (1500, 0, false), (1500, 2, false)];
        let mixed = [(2000, 0, false), (1400, 1, false), (1000, 3, false), (1600, 2, false)];
        assert_eq!([doubles(even), doubles(mixed)], [[117, -118, 117, -118]; 2]);
        let favourites = [(2000, 0, false), (1500, 2, false), (1500, 0, false), (1500, 2, false)];
        assert_eq!(doubles(favourites), [90, -91, 90, -91]);
    }

    #[test]
    fn whoever_deserts_the_winning_team_loses() {
        let seats = [(1500, 0, false), (1500, 1, false), (1500, 3, true), (1500, 1, false)];
        assert_eq!(doubles(seats), [117, -118, -118, -118]);
    }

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
