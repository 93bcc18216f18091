//! A real [`Room`] and real [`Client`]s on a virtual network, for tests.
//!
//! The clock jumps from one deadline to the next, so minutes pass in moments, and a seed decides
//! everything, so a failure can be run again. After every call into the room, the network checks
//! that the room's seats, connections and match still agree, and panics if they do not.
//!
//! ```
//! # use std::time::Duration;
//! # use tickwright_net::RoomSpec;
//! # use tickwright_net::sim::{Conditions, Device, Fault, Network};
//! # type MyGame = tickwright_toy::Toy;
//! let mut network = Network::<MyGame>::new(7, RoomSpec::default())?;
//! let device = Device::on(Conditions::new(150, 20, 5.0));
//! let players = [network.join(0, device)?, network.join(1, device)?];
//! for player in players {
//!     network.mash(player);
//! }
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

mod conditions;
mod convergence;
mod crash;
mod datagrams;
mod device;
mod netsim;
mod page;
mod presses;
mod server;
mod socket;
mod stand_in;

use std::time::Duration;

use tickwright_core::{Game, Rng, Seat};

pub use conditions::Conditions;
pub use device::{Device, Fault};
#[doc(hidden)]
pub use netsim::netsim_with_settings;
pub use netsim::{Crowd, NetsimError, NetsimReport, Traffic, netsim};
pub use page::Log;
#[doc(hidden)]
pub use stand_in::StandIn;

use crate::{
    Client, Counters, DatagramCounts, JoinError, Outbox, Pacing, Player, Report, Room, RoomId,
    RoomSpec, TicketHash,
};
use crash::Disk;
use page::Page;

/// A socket's [`PeerId`](crate::PeerId) is its page's number plus a multiple of this.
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
    /// The totals of the server's ends of the channels.
    datagrams: DatagramCounts,
    disk: Disk,
    /// The server does not run before this time.
    stalled_until: Duration,
    pages: Vec<Page<G>>,
    rng: Rng,
}

impl<G: Game> Network<G> {
    /// Makes an empty room at time zero. Someone must [`join`](Network::join) before any time
    /// passes, or the room closes.
    ///
    /// # Errors
    ///
    /// Fails if [`Room::new`] refuses `spec`.
    pub fn new(seed: u64, spec: RoomSpec<G>) -> Result<Self, JoinError> {
        Network::with_pacing(seed, spec, Pacing::default())
    }

    /// Makes an empty room at time zero, with another snapshot rate or catch-up cap than the
    /// default.
    ///
    /// # Errors
    ///
    /// Fails if [`Room::new`] refuses `spec`.
    pub fn with_pacing(seed: u64, spec: RoomSpec<G>, pacing: Pacing) -> Result<Self, JoinError> {
        let now = Duration::ZERO;
        let mut rng = Rng::new(seed);
        let mut seeds = Rng::new(rng.next_u64());
        let room = Room::new(RoomId(seed), spec, pacing, now, move || seeds.next_u64())?;
        let mut outbox = Outbox::journaling();
        outbox.applied_changes = Some(Vec::new());
        Ok(Network {
            now,
            room,
            pacing,
            outbox,
            datagrams: DatagramCounts::default(),
            disk: Disk::default(),
            stalled_until: now,
            pages: Vec::new(),
            rng,
        })
    }

    /// Takes a seat and opens a page on it.
    ///
    /// # Errors
    ///
    /// Fails if the room is full, or the game refuses `options`.
    pub fn join(&mut self, options: G::Options, device: Device) -> Result<PageId, JoinError> {
        let ticket = TicketHash(std::array::from_fn(|_| self.rng.below(256) as u8));
        let seat = self.room.join(self.now, Player { options, ..Player::new(ticket) })?;
        self.room.assert_invariants();
        // A host hands out a ticket only once the journal has it.
        self.save(Duration::ZERO);
        Ok(self.open(device, Some(seat), Some(ticket)))
    }

    /// Opens a spectator's page.
    pub fn watch(&mut self, device: Device) -> PageId {
        self.open(device, None, None)
    }

    /// Opens another page with the same device and ticket.
    pub fn duplicate(&mut self, page: PageId) -> PageId {
        let original = &self.pages[page.0];
        self.open(original.device, original.seat, original.ticket)
    }

    /// Makes a page's player hold `controls`.
    pub fn hold(&mut self, page: PageId, controls: G::Controls) {
        self.pages[page.0].hold(self.now, controls);
    }

    /// Has a stand-in play a page until [`heal`](Network::heal): it changes a control about eight
    /// times a second, and asks for every rematch.
    pub fn mash(&mut self, page: PageId) {
        let stand_in = StandIn::random(self.rng.next_u64());
        self.pages[page.0].stand_in = Some((stand_in, self.now));
    }

    /// Has a stand-in play a page as for [`mash`](Network::mash), and also move every axis on every
    /// frame, as thumbs on sticks do.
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
        self.pages[page.0].inject(self.now, fault);
    }

    /// Keeps the server from running for this long.
    pub fn stall_server(&mut self, time: Duration) {
        self.stalled_until = self.now + time;
    }

    /// Ends all jitter, loss, outages and hiding, and sends the stand-ins away. Round trips stay as
    /// they are.
    pub fn heal(&mut self) {
        self.stalled_until = self.now;
        for page in &mut self.pages {
            page.stand_in = None;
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
            let server_wakes = self.room.next_update().max(self.stalled_until);
            let page_deadlines = self.pages.iter().map(|page| page.deadline(self.now));
            let next = page_deadlines.fold(server_wakes, Duration::min).max(self.now);
            self.now = next.min(end);
            if next > end {
                return false;
            }
            if server_wakes <= next {
                self.run_server();
            }
            for page in &mut self.pages {
                page.wake(next);
            }
        }
        true
    }

    /// How much time has passed.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The room that the virtual server hosts.
    pub fn room(&self) -> &Room<G> {
        &self.room
    }

    /// The room's totals.
    pub fn counters(&self) -> Counters {
        self.outbox.counters
    }

    /// Takes what the room has reported since this was last called.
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

    fn open(&mut self, device: Device, seat: Option<Seat>, ticket: Option<TicketHash>) -> PageId {
        let number = self.pages.len();
        let rng = Rng::new(self.rng.next_u64());
        assert!(number < MAX_PAGES, "a network takes {MAX_PAGES} pages");
        self.pages.push(Page::new(self.now, number, device, seat, ticket, rng));
        PageId(number)
    }

    /// Hands out the room for a test to damage.
    #[cfg(test)]
    pub(crate) fn room_mut(&mut self) -> &mut Room<G> {
        &mut self.room
    }
}
