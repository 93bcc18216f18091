//! Matches with no server. They hand a scene the same frames and notices as a client does.

mod local;
mod viewer;

pub use local::LocalMatch;
pub use viewer::{ReplayInfo, ReplayViewer, TimedEvent};
