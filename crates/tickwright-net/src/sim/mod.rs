//! A real [`Room`] and real [`Client`]s on a virtual network, for tests.
//!
//! The clock jumps from one deadline to the next, so minutes pass in moments, and a seed decides
//! everything, so a failure can be run again.
//!
//! ```
//! # use std::time::Duration;
//! # use tickwright_net::RoomSpec;
//! # use tickwright_net::sim::{Conditions, Device, Fault, Network};
//! # type MyGame = tickwright_toy::Toy;
//! let mut network = Network::<MyGame>::new(7, RoomSpec::default())?;
//! let device = Device::on(Conditions::new(150, 20, 5.0));
//! let players = [network.join(0, device)?, network.join(1, device)?];
//! players.into_iter().for_each(|player| network.mash(player));
//!
//! network.run_for(Duration::from_secs(10));
//! network.inject(players[0], Fault::Reload);
//! network.run_for(Duration::from_secs(10));
//!
//! network.heal();
//! assert!(network.converge());
//! assert_eq!(network.log(players[0]).desyncs, []);
//! # Ok::<(), tickwright_net::JoinError>(())
//! ```

mod agreement;
mod crash;
mod netsim;
mod page;
mod presses;
mod socket;

use std::time::Duration;

use tickwright_core::internal::{Action, RandomPlayer};
use tickwright_core::{Game, Rng, Seat};

pub use netsim::{Crowd, NetsimError, NetsimReport, Traffic, netsim};
pub use page::{Device, Fault, Log};
pub use socket::Conditions;

use crate::protocol::window_ticks;
use crate::{
    Client, Counters, JoinError, Outbox, Output, Pacing, Phase, Player, Report, Room, RoomId,
    RoomSpec, TicketHash,
};
use crash::Disk;
use page::Page;
use socket::Packet;

/// A socket's [`PeerId`](crate::PeerId) is its page's number and a multiple of this.
const MAX_PAGES: usize = 4096;

/// Names one page of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageId(usize);

/// One room, the pages connected to it, and everything between them.
pub struct Network<G: Game> {
    now: Duration,
    room: Room<G>,
    pacing: Pacing,
    outbox: Outbox,
    disk: Disk,
    stalled_until: Duration,
    pages: Vec<Page<G>>,
    rng: Rng,
}

impl<G: Game> Network<G> {
    /// An empty room at time zero. Someone must [`join`](Network::join) before any time passes.
    pub fn new(seed: u64, spec: RoomSpec<G>) -> Result<Self, JoinError> {
        Network::with_pacing(seed, spec, Pacing::default())
    }

    /// As [`new`](Network::new), with another snapshot rate or catch-up cap.
    pub fn with_pacing(seed: u64, spec: RoomSpec<G>, pacing: Pacing) -> Result<Self, JoinError> {
        let (mut rng, now) = (Rng::new(seed), Duration::ZERO);
        let mut seeds = Rng::new(rng.next_u64());
        let room = Room::new(RoomId(seed), spec, pacing, now, move || seeds.next_u64())?;
        let mut outbox = Outbox::journaling();
        outbox.applied = Some(Vec::new());
        let (disk, pages) = (Disk::default(), Vec::new());
        Ok(Network { now, room, pacing, outbox, disk, stalled_until: now, pages, rng })
    }

    /// Takes a seat and opens a page on it.
    pub fn join(&mut self, options: G::Options, device: Device) -> Result<PageId, JoinError> {
        let ticket = TicketHash(std::array::from_fn(|_| self.rng.below(256) as u8));
        let seat = self.room.join(self.now, Player { options, ..Player::new(ticket) })?;
        // A host hands out a ticket only once the journal has it.
        self.save(Duration::ZERO);
        Ok(self.open(device, Some((seat, ticket))))
    }

    /// Opens a spectator's page.
    pub fn watch(&mut self, device: Device) -> PageId {
        self.open(device, None)
    }

    /// Opens another page with the same device and ticket.
    pub fn duplicate(&mut self, page: PageId) -> PageId {
        self.open(self.pages[page.0].device, self.pages[page.0].place)
    }

    /// Makes a page's player hold `controls`.
    pub fn hold(&mut self, page: PageId, controls: G::Controls) {
        self.pages[page.0].hold(self.now, controls);
    }

    /// Has a stand-in play a page until [`heal`](Network::heal): it changes a control about eight
    /// times a second, and asks for every rematch.
    pub fn mash(&mut self, page: PageId) {
        self.pages[page.0].masher = Some((RandomPlayer::new(self.rng.next_u64()), self.now));
    }

    /// As [`mash`](Network::mash), and the stand-in also moves every axis on every frame, as thumbs
    /// on sticks do.
    pub fn steer(&mut self, page: PageId) {
        self.mash(page);
        self.pages[page.0].steers = true;
    }

    /// Does something with a page's client, such as giving a command or leaving.
    pub fn act<T>(&mut self, page: PageId, action: impl FnOnce(&mut Client<G>) -> T) -> T {
        let result = action(&mut self.pages[page.0].client);
        self.pages[page.0].pump(self.now);
        result
    }

    /// Changes a page's path to the server.
    pub fn set_conditions(&mut self, page: PageId, conditions: Conditions) {
        self.pages[page.0].device.conditions = conditions;
    }

    /// Makes something go wrong for a page, starting now.
    pub fn inject(&mut self, page: PageId, fault: Fault) {
        self.pages[page.0].suffer(self.now, fault);
    }

    /// Keeps the server from running for this long.
    pub fn stall_server(&mut self, time: Duration) {
        self.stalled_until = self.now + time;
    }

    /// Ends all jitter, loss, outages, hiding and mashing. Round trips stay as they are.
    pub fn heal(&mut self) {
        self.stalled_until = self.now;
        for page in &mut self.pages {
            page.masher = None;
            page.heal(self.now);
        }
    }

    /// Lets `time` pass.
    pub fn run_for(&mut self, time: Duration) {
        self.run_until(time, |_| false);
    }

    /// Runs until `done`, which is asked after everything that happens, or for `limit` at most.
    /// Returns whether it was done.
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut(&Self) -> bool) -> bool {
        let end = self.now + limit;
        while !done(self) {
            let room = self.room.next_update().max(self.stalled_until);
            let pages = self.pages.iter().map(|page| page.deadline(self.now));
            let next = pages.fold(room, Duration::min).max(self.now);
            self.now = next.min(end);
            if next > end {
                return false;
            }
            if room <= next {
                self.serve();
            }
            self.pages.iter_mut().for_each(|page| page.wake(next));
        }
        true
    }

    /// How much time has passed.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The room.
    pub fn room(&self) -> &Room<G> {
        &self.room
    }

    /// The room's totals.
    pub fn counters(&self) -> Counters {
        self.outbox.counters
    }

    /// What the room has reported since this was last called.
    pub fn drain_reports(&mut self) -> impl Iterator<Item = Report> {
        self.outbox.drain_reports()
    }

    /// A page's client. A reload replaces it.
    pub fn client(&self, page: PageId) -> &Client<G> {
        &self.pages[page.0].client
    }

    /// What a page has seen and done.
    pub fn log(&self, page: PageId) -> &Log<G> {
        &self.pages[page.0].log
    }

    fn open(&mut self, device: Device, place: Option<(Seat, TicketHash)>) -> PageId {
        let (number, rng) = (self.pages.len(), Rng::new(self.rng.next_u64()));
        assert!(number < MAX_PAGES, "a network takes {MAX_PAGES} pages");
        self.pages.push(Page::new(self.now, number, device, place, rng));
        PageId(number)
    }

    /// Does what a shard does when it wakes: reads, steps and writes.
    fn serve(&mut self) {
        let Network { now, room, outbox, pages, .. } = self;
        for page in pages.iter_mut() {
            let ticket = page.place.as_ref().map(|(_, ticket)| ticket);
            for socket in page.dropped.iter_mut().chain(&mut page.socket) {
                let peer = socket.peer;
                while let Some(packet) = socket.up.receive(*now) {
                    match packet {
                        Packet::Open => room.connect(*now, peer, ticket, page.device.feed, outbox),
                        Packet::Message(bytes) => room.handle_message(*now, peer, &bytes, outbox),
                        Packet::Close(..) => room.handle_disconnect(*now, peer),
                    }
                }
            }
            page.dropped.retain(|socket| socket.up.next_arrival().is_some());
        }
        let ticks_before = outbox.counters.ticks;
        room.update(*now, outbox);
        // A rematch with fewer players moves some of them up.
        for (seat, ticket) in pages.iter_mut().filter_map(|page| page.place.as_mut()) {
            *seat = room.seat_of(ticket).unwrap_or(*seat);
        }
        outbox.drain(|output| {
            let (peer, packet) = match output {
                Output::Send(peer, bytes) => (peer, Packet::Message(bytes.into())),
                Output::Close(peer, why, text) => (peer, Packet::Close(why.code(), text.into())),
            };
            let page = &mut pages[peer.0 % MAX_PAGES];
            if let Some(socket) = page.socket.as_mut().filter(|socket| socket.peer == peer) {
                socket.down.send(*now, &page.device.conditions, packet);
            }
        });
        self.save(crash::MAX_LOST);
        self.count_presses((self.outbox.counters.ticks - ticks_before) as u32);
    }

    /// Checks the presses made against the changes that the room's last `ticks` ran with.
    fn count_presses(&mut self, ticks: u32) {
        for change in self.outbox.applied.iter_mut().flat_map(|applied| applied.drain(..)) {
            let Action::Toggle(buttons) = change.action else { continue };
            let sits = |page: &&mut Page<G>| page.place.is_some_and(|it| it.0 == change.seat);
            self.pages.iter_mut().filter(sits).for_each(|page| page.presses.apply(buttons));
        }
        for page in &mut self.pages {
            let Some((seat, _)) = page.place else { continue };
            if self.room.phase() != Phase::Playing {
                let paused =
                    self.room.simulation().filter(|_| self.room.phase() == Phase::Countdown);
                page.in_match = false;
                page.presses.stop(paused.map_or(0, |simulation| simulation.held(seat).buttons));
                continue;
            }
            page.in_match = page.in_match
                || page.client.room().is_some_and(|room| {
                    room.phase == Phase::Playing
                        && room.match_id == self.room.match_id().to_string()
                });
            if !page.is_stalled(self.now) {
                // A press can be addressed a window ahead, after a round trip to set the clock.
                let Conditions { rtt_ms, jitter_ms, .. } = page.device.conditions;
                let trips_ms = rtt_ms.saturating_add(jitter_ms).saturating_mul(2);
                let patience = window_ticks::<G>() + trips_ms.saturating_mul(G::TICK_RATE) / 1000;
                page.log.lost_presses += u64::from(page.presses.wait(ticks, patience));
            }
        }
    }
}
