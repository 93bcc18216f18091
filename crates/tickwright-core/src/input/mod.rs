//! Input from the device to the rules: named frames, their buffer, and the packed form.

mod axis;
mod buffer;
mod button_queue;
mod controls;
mod frame;
mod lags;
mod packed;
mod seat_input;

pub use axis::{Axis, FineAxis};
pub use buffer::LogicalInputBuffer;
pub use controls::{Controls, deserialize_controls};
pub use frame::{FrameError, InputEdges, InputFrame, derive_input_edges};
pub(crate) use lags::Lags;
pub use packed::{Packed, PackedBuffer};
pub use seat_input::{Presence, SeatInput};
