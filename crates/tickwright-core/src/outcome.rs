use serde::{Deserialize, Serialize};

use crate::Seat;

/// How a match ended: a placing and a score for each seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Outcome(Vec<Standing>);

/// How one seat did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// The seat's place: 1 is first, and 0 is no placing. Team-mates, and players who tie, share a
    /// placing.
    pub placing: u8,
    /// The seat's score, in whatever the game counts.
    pub score: i32,
}

impl Standing {
    /// The standing of a seat that nobody played. It neither wins nor keeps a tie from being a
    /// draw.
    pub const UNPLACED: Standing = Standing { placing: 0, score: 0 };
}

/// What brought a match to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The rules gave an [`Outcome`].
    Result,
    /// The room was closed first: everyone left, or it ran too long.
    Closed,
    /// The rules panicked.
    Panic,
    /// The server came back from a restart with other rules.
    NoContest,
}

impl Ending {
    /// The ending's name, as JSON gives it.
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Result => "result",
            Ending::Closed => "closed",
            Ending::Panic => "panic",
            Ending::NoContest => "no-contest",
        }
    }
}

impl Outcome {
    /// An outcome with one standing for each seat, in seat order. Team-mates share a placing.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// let winner = Standing { placing: 1, score: 30 };
    /// let loser = Standing { placing: 2, score: 12 };
    /// let two_against_two = Outcome::new([winner, loser, winner, loser]);
    /// assert_eq!(two_against_two.winners(), [Seat(0), Seat(2)]);
    /// ```
    pub fn new(standings: impl IntoIterator<Item = Standing>) -> Outcome {
        Outcome(standings.into_iter().take(Seat::LIMIT).collect())
    }

    /// Places seats by their scores, highest first. Equal scores share a placing. Where seats can
    /// be empty, give each an `Option`: `None` is [unplaced](Standing::UNPLACED).
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// assert_eq!(Outcome::by_score([3, 9, 5]).winners(), [Seat(1)]);
    /// assert_eq!(Outcome::by_score([Some(4), None, Some(4)]).winners(), []);
    /// ```
    pub fn by_score(scores: impl IntoIterator<Item = impl Into<Option<i32>>>) -> Outcome {
        let scores: Vec<Option<i32>> =
            scores.into_iter().take(Seat::LIMIT).map(Into::into).collect();
        let better = |score| scores.iter().filter(|&&other| other > Some(score)).count() as u8;
        let standing = |score| Standing { placing: better(score) + 1, score };
        Outcome::new(scores.iter().map(|score| score.map_or(Standing::UNPLACED, standing)))
    }

    /// Each seat's standing, in seat order.
    pub fn standings(&self) -> &[Standing] {
        &self.0
    }

    /// The seats with the best placing; none when several are placed and all share it, which is a
    /// draw.
    pub fn winners(&self) -> Vec<Seat> {
        let placings =
            self.0.iter().map(|standing| standing.placing).filter(|&placing| placing > 0);
        let best = placings.clone().min();
        let winners: Vec<Seat> = Seat::all(self.0.len())
            .filter(|seat| Some(self.0[seat.index()].placing) == best)
            .collect();
        let is_draw = winners.len() > 1 && winners.len() == placings.count();
        if is_draw { Vec::new() } else { winners }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_share_a_placing() {
        let outcome = Outcome::by_score([5, 9, 9, 1]);
        let placings: Vec<u8> = outcome.standings().iter().map(|s| s.placing).collect();
        assert_eq!(placings, [3, 1, 1, 4]);
        assert_eq!(outcome.winners(), [Seat(1), Seat(2)]);
    }

    #[test]
    fn nobody_wins_a_draw() {
        assert_eq!(Outcome::by_score([2, 2]).winners(), []);
    }

    #[test]
    fn an_empty_seat_neither_wins_nor_breaks_a_draw() {
        let outcome = Outcome::by_score([None, Some(-3), Some(-1)]);
        assert_eq!(
            outcome.standings()[..2],
            [Standing::UNPLACED, Standing { placing: 2, score: -3 }]
        );
        assert_eq!(outcome.winners(), [Seat(2)]);
        assert_eq!(Outcome::by_score([Some(2), None, Some(2)]).winners(), []);
    }
}
