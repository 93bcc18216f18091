//! Matches set up on the virtual network, and short ways to look at them.

use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::sim::{Conditions, Device, Network, PageId};
use tickwright_net::{Closed, RoomSpec};
use tickwright_toy::{Pad, Toy};

pub(crate) fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// A device this far from the server, with no jitter or loss.
pub(crate) fn device_at(rtt_ms: u32) -> Device {
    Device::on(Conditions::new(rtt_ms, 0, 0.0))
}

pub(crate) fn pad(change: impl FnOnce(&mut Pad)) -> Pad {
    let mut pad = Pad::default();
    change(&mut pad);
    pad
}

/// A toy match that ends after this many ticks.
pub(crate) fn lasting<const DROP_IN: bool>(ticks: u32) -> RoomSpec<Toy<DROP_IN>> {
    let mut spec = RoomSpec::<Toy<DROP_IN>>::default();
    spec.settings.length = Some(ticks);
    spec
}

/// Two players on like devices, three seconds after they set out to join.
pub(crate) fn duel_in<G: Game>(spec: RoomSpec<G>, device: Device) -> (Network<G>, [PageId; 2]) {
    let mut network = Network::new(1, spec).unwrap();
    let players = [(); 2].map(|()| network.join(G::Options::default(), device).unwrap());
    network.run_for(secs(3));
    (network, players)
}

pub(crate) fn duel(device: Device) -> (Network<Toy>, [PageId; 2]) {
    duel_in(RoomSpec::default(), device)
}

/// Presses `tag` and lets it go within one tick.
pub(crate) fn tap<G: Game<Controls = Pad>>(network: &mut Network<G>, page: PageId) {
    network.hold(page, pad(|pad| pad.tag = true));
    network.hold(page, Pad::default());
}

pub(crate) fn rematch<G: Game>(network: &mut Network<G>, page: PageId) {
    network.act(page, |client| client.rematch(None)).unwrap();
}

pub(crate) fn server_state<G: Game>(network: &Network<G>) -> &G {
    network.room().simulation().unwrap().state()
}

pub(crate) fn drawn<G: Game>(network: &Network<G>, page: PageId) -> &G {
    &network.log(page).frame.as_ref().unwrap().view
}

pub(crate) fn drawn_tick<G: Game>(network: &Network<G>, page: PageId) -> f64 {
    network.log(page).frame.as_ref().unwrap().tick
}

/// Each tick and state that `page` draws in the next `time`, but for repeats of a tick.
pub(crate) fn record_frames<G: Game>(
    network: &mut Network<G>,
    page: PageId,
    time: Duration,
) -> Vec<(f64, G)> {
    let mut frames: Vec<(f64, G)> = Vec::new();
    network.run_until(time, |network| {
        let tick = drawn_tick(network, page);
        if frames.last().is_none_or(|(last, _)| *last != tick) {
            frames.push((tick, drawn(network, page).clone()));
        }
        false
    });
    frames
}

/// Why a page stopped for good. Its status must not have been polled since.
pub(crate) fn closed<G: Game>(network: &mut Network<G>, page: PageId) -> Closed {
    network.act(page, |client| client.poll_status()).unwrap().closed.unwrap()
}
