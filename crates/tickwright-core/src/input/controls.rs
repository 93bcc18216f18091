use serde::{Deserialize, Deserializer, Serialize};

use super::Packed;
use crate::Mpx;

/// A game's buttons and axes. Declare them with [`controls!`](crate::controls), which implements
/// this; it is not for implementing by hand.
pub trait Controls: Copy + Default + Send + 'static {
    /// The buttons' names, as tapes and the page know them.
    const BUTTONS: &'static [&'static str];
    /// The axes' names, as tapes and the page know them.
    const AXES: &'static [&'static str];

    #[doc(hidden)]
    fn pack(self) -> Packed;
    #[doc(hidden)]
    fn unpack(packed: Packed) -> Self;
}

/// Declares a game's controls: a struct with a `bool` for each of up to 32 buttons and an [`Axis`]
/// for each of up to 8 axes. It can be kept in the state.
///
/// ```
/// tickwright_core::controls! {
///     /// What a pilot can do.
///     pub struct Pad { buttons: [fire, boost], axes: [x, y] }
/// }
///
/// let pad = Pad { fire: true, ..Pad::default() };
/// assert!(pad.fire && pad.x.get() == 0);
/// ```
#[macro_export]
macro_rules! controls {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            buttons: [$($button:ident),* $(,)?] $(, axes: [$($axis:ident),* $(,)?])? $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(missing_docs)]
        $visibility struct $name {
            $($visibility $button: bool,)*
            $($($visibility $axis: $crate::Axis,)*)?
        }

        #[allow(unused_mut, unused_variables, unused_assignments)]
        const _: () = {
            use $crate::Controls;
            use $crate::internal::{Packed, serde};

            assert!(<$name>::BUTTONS.len() <= Packed::MAX_BUTTONS, "more than 32 buttons");
            assert!(<$name>::AXES.len() <= Packed::MAX_AXES, "more than 8 axes");

            impl Controls for $name {
                const BUTTONS: &'static [&'static str] = &[$(stringify!($button)),*];
                const AXES: &'static [&'static str] = &[$($(stringify!($axis)),*)?];

                #[inline]
                fn pack(self) -> Packed {
                    let mut packed = Packed::default();
                    let mut bit = 0;
                    let mut index = 0;
                    $(packed.buttons |= u32::from(self.$button) << bit; bit += 1;)*
                    $($(packed.axes[index] = self.$axis.get(); index += 1;)*)?
                    packed
                }

                #[inline]
                fn unpack(packed: Packed) -> Self {
                    let mut controls = Self::default();
                    let mut bit = 0;
                    let mut index = 0;
                    $(controls.$button = packed.buttons >> bit & 1 == 1; bit += 1;)*
                    $($(controls.$axis = $crate::Axis::new(packed.axes[index]); index += 1;)*)?
                    controls
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    serde::Serialize::serialize(&self.pack().to_number(), to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    $crate::internal::deserialize_controls(from)
                }
            }
        };
    };
}

impl Packed {
    /// The buttons and the axes as a number each, so that controls kept in a state are cheap.
    pub fn to_number(self) -> (u32, u64) {
        (self.buttons, u64::from_le_bytes(self.axes.map(i8::cast_unsigned)))
    }
}

/// Reads what [`Packed::to_number`] wrote.
pub fn deserialize_controls<'de, C: Controls, D: Deserializer<'de>>(
    from: D,
) -> Result<C, D::Error> {
    let (buttons, axes) = <(u32, u64)>::deserialize(from)?;
    Ok(C::unpack(Packed { buttons, axes: axes.to_le_bytes().map(u8::cast_signed) }))
}

/// A stick or trigger position, quantised to -127 to 127 before anything simulates it.
///
/// # Examples
/// ```
/// # use tickwright_core as tickwright;
/// use tickwright::{Axis, Mpx};
///
/// let top_speed = Mpx::px(4);
/// assert_eq!(Axis::MIN.of(top_speed), Mpx::px(-4));
/// assert_eq!(Axis::new(64).of(top_speed), Mpx(2015));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Axis(i8);

impl<'de> Deserialize<'de> for Axis {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Axis, D::Error> {
        i8::deserialize(from).map(Axis::new)
    }
}

impl Axis {
    /// All the way in the positive direction.
    pub const MAX: Axis = Axis(127);
    /// All the way in the negative direction.
    pub const MIN: Axis = Axis(-127);

    /// The position `value`; -128 becomes -127.
    pub const fn new(value: i8) -> Axis {
        Axis(if value == i8::MIN { -127 } else { value })
    }

    /// The position from -127 to 127.
    pub const fn get(self) -> i8 {
        self.0
    }

    /// The same share of `full` as this is of the axis's travel.
    pub const fn of(self, full: Mpx) -> Mpx {
        Mpx((full.0 as i64 * self.0 as i64 / 127) as i32)
    }

    /// The nearest position to a device's -1 to 1. NaN is at rest.
    pub(crate) fn quantise(value: f64) -> Axis {
        Axis((value.clamp(-1.0, 1.0) * 127.0).round() as i8)
    }
}
