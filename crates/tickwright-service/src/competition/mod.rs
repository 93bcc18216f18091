//! Ranked play: the queue, the ratings, and the pages that show them.

mod line;
mod matcher;
pub(crate) mod queue;
mod ratings;
pub(crate) mod standings;

pub(crate) use line::{Line, Swap};
pub(crate) use matcher::make_matches;
pub(crate) use ratings::{Skill, points, rank, rate};
