use proptest::prelude::*;
use tickwright_core::internal::{Action, Change, Payload, Reader};
use tickwright_core::{Presence, Seat, Setup, Simulation, Tick};

use crate::race::Race;

fn any_action() -> impl Strategy<Value = Action> {
    use Presence::{Absent, Empty, Left, Present};
    let payload = || any::<(u8, i64)>().prop_map(|value| Payload::of(&value).unwrap());
    prop_oneof![
        (0..u32::BITS).prop_map(|bit| Action::Toggle(1u32 << bit)),
        any::<u32>().prop_map(Action::Toggle),
        (0..8u8, -127..=127i8).prop_map(|(index, value)| Action::Axis(index, value)),
        prop::sample::select(&[Empty, Present, Absent, Left][..]).prop_map(Action::Presence),
        payload().prop_map(Action::Command),
        payload().prop_map(Action::Join),
        any::<u8>().prop_map(Action::Lag),
    ]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_change_comes_back_from_its_bytes_and_from_no_fewer(
        since in 0..1u32 << 31,
        gap in prop_oneof![0..32u32, 0..1u32 << 31],
        seat in 0..64u8,
        action in any_action(),
    ) {
        let change = Change { tick: Tick(since + gap), seat: Seat(seat), action };
        let mut bytes = Vec::new();
        change.encode(Tick(since), &mut bytes);
        for length in 0..bytes.len() {
            prop_assert!(Change::decode(Tick(since), &mut Reader::new(&bytes[..length])).is_err());
        }
        prop_assert_eq!(Change::decode(Tick(since), &mut Reader::new(&bytes)), Ok(change));
    }

    #[test]
    fn whatever_decodes_from_arbitrary_bytes_is_safe_to_run(
        since in prop_oneof![Just(u32::MAX), any::<u32>()],
        bytes in prop::collection::vec(prop_oneof![0..4u8, 30..48u8, any::<u8>()], 0..64),
    ) {
        let mut simulation = Simulation::<Race>::new(1, &Setup::with_players(3));
        for start in 0..bytes.len() {
            if let Ok(change) = Change::decode(Tick(since), &mut Reader::new(&bytes[start..])) {
                prop_assert!(change.tick >= Tick(since) && change.seat.index() < Seat::LIMIT);
                simulation.run(&[change], None);
            }
        }
    }
}
