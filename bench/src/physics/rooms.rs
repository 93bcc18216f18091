//! Rooms on a real shard, with its journal and with real clients on sockets, beside their steps alone.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tickwright_core::internal::RandomPlayer;
use tickwright_core::{Game, Setup, Simulation};
use tickwright_host::{Entrance, Host, HostConfig, JournalFile, NewConnection, RoomHandle};
use tickwright_net::{Client, Feed, Player, RoomId, RoomSpec, TicketHash, Wait};
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::pile::Pile;
use crate::process::scratch_folder;

/// As many as one core can play the clients of, since each runs the physics several times over.
const ROOMS: u8 = 20;
const WARM_UP_TICKS: u32 = 5 * Pile::TICK_RATE;
/// This is long enough to hold a checkpoint.
const TIMED_TICKS: u32 = 30 * Pile::TICK_RATE;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / Pile::TICK_RATE as u64);

struct SocketPlayer {
    socket: WebSocket<TcpStream>,
    client: Client<Pile>,
    random: RandomPlayer,
}

/// The CPU time of every thread of the host, for one tick of one room.
pub fn hosted_tick_ns(core: usize) -> Result<f64> {
    let folder = scratch_folder()?;
    let entrance = on_core(core, || {
        let (journal, file) = JournalFile::open(&folder.path().join("journal"))?;
        let mut config = HostConfig::default();
        config.shards = 1.try_into()?;
        Ok(Host::start::<Pile>(&config, journal, Box::new(file))?.0)
    })?;
    let mut players = Vec::new();
    for index in 0..ROOMS {
        players.extend(open_room(&entrance, index)?);
    }
    let start = Instant::now();
    let mut read_after = |frames| {
        at_tick_rate(frames, || players.iter_mut().try_for_each(|it| it.play(start.elapsed())))?;
        let ticks = players.iter().filter_map(|it| it.client.confirmed()).map(|(tick, _)| tick.0);
        anyhow::Ok((other_threads_ns()?, f64::from(ticks.sum::<u32>()) / 2.0))
    };
    let (cpu_before, ticks_before) = read_after(WARM_UP_TICKS)?;
    let (cpu, ticks) = read_after(TIMED_TICKS)?;
    let expected = f64::from(TIMED_TICKS * u32::from(ROOMS));
    ensure!((ticks - ticks_before - expected).abs() < expected / 50.0, "the rooms fell behind");
    ensure!(players.iter().all(|it| it.client.stats().desyncs == 0), "a client desynced");
    Ok((cpu - cpu_before) / (ticks - ticks_before))
}

/// The time of one step of as many matches, with the same kind of input and nothing else.
pub fn bare_tick_ns(core: usize, is_paced: bool) -> Result<f64> {
    on_core(core, || {
        let mut matches = Vec::from_iter((0..ROOMS).map(|index| {
            (Simulation::<Pile>::new(0, &Setup::with_players(2)), random_players(index))
        }));
        let mut timed = Duration::ZERO;
        let mut step_all = || {
            for (simulation, players) in &mut matches {
                for (seat, player) in simulation.seats().zip(players) {
                    simulation.hold(seat, player.tick(Pile::TICK_RATE));
                }
                let start = Instant::now();
                simulation.step();
                if simulation.tick().0 > WARM_UP_TICKS {
                    timed += start.elapsed();
                }
            }
            Ok(())
        };
        let ticks = WARM_UP_TICKS + TIMED_TICKS;
        if is_paced {
            at_tick_rate(ticks, step_all)?;
        } else {
            (0..ticks).try_for_each(|_| step_all())?;
        }
        Ok(timed.as_nanos() as f64 / f64::from(TIMED_TICKS * u32::from(ROOMS)))
    })
}

fn random_players(room: u8) -> [RandomPlayer; 2] {
    [0, 1].map(|seat| RandomPlayer::new(2 * u64::from(room) + seat))
}

fn open_room(entrance: &Entrance<Pile>, index: u8) -> Result<Vec<SocketPlayer>> {
    let tickets = [0, 1].map(|seat| TicketHash([2 * index + seat; 32]));
    let seats = tickets.map(Player::new).into();
    let id = RoomId(index.into());
    let opening = entrance.create_room(id, RoomSpec::default(), Wait::ForEnough, seats);
    let (room, _) = tokio::runtime::Builder::new_current_thread().build()?.block_on(opening)?;
    let players = tickets.into_iter().zip(random_players(index));
    players.map(|(ticket, random)| SocketPlayer::connect(entrance, room, ticket, random)).collect()
}

impl SocketPlayer {
    fn connect(
        entrance: &Entrance<Pile>,
        room: RoomHandle,
        ticket: TicketHash,
        random: RandomPlayer,
    ) -> Result<SocketPlayer> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let ends = [TcpStream::connect(listener.local_addr()?)?, listener.accept()?.0];
        for end in &ends {
            end.set_nodelay(true)?;
            end.set_nonblocking(true)?;
        }
        let [own_end, stream] = ends;
        let connection = NewConnection {
            stream,
            encryption: None,
            already_read: Vec::new(),
            ticket: Some(ticket),
            feed: Feed::Inputs,
            offer: None,
            permits: Vec::new(),
        };
        entrance.host().attach(room, connection)?;
        let mut client = Client::new(Feed::Inputs);
        client.poll_link(Duration::ZERO);
        let socket = WebSocket::from_raw_socket(own_end, Role::Client, None);
        Ok(SocketPlayer { socket, client, random })
    }

    fn play(&mut self, now: Duration) -> Result<()> {
        while let Ok(Message::Binary(message)) = self.socket.read() {
            self.client.handle_message(now, &message);
        }
        self.client.hold(self.random.tick(Pile::TICK_RATE));
        self.client.advance(now);
        if let Some(message) = self.client.poll_message() {
            self.socket.send(Message::binary(message.to_vec()))?;
        }
        Ok(())
    }
}

fn at_tick_rate(ticks: u32, mut work: impl FnMut() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    (1..=ticks).try_for_each(|tick| {
        std::thread::sleep((TICK * tick).saturating_sub(start.elapsed()));
        work()
    })
}

/// Runs `work` on a thread that is pinned to `core`, as are those that it starts.
fn on_core<T: Send>(core: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pinned = || {
        let thread = fs::read_link("/proc/thread-self")?;
        let mut pin = Command::new("taskset");
        pin.args(["--pid", "--cpu-list", &core.to_string()]).stdout(Stdio::null());
        ensure!(pin.arg(thread.file_name().context("no thread")?).status()?.success());
        work()
    };
    std::thread::scope(|scope| scope.spawn(pinned).join().ok().context("it panicked"))?
}

/// The CPU time so far of all of this process's threads but the first, which plays the clients.
fn other_threads_ns() -> Result<f64> {
    let mut total = 0.0;
    for thread in fs::read_dir("/proc/self/task")? {
        let thread = thread?.path();
        if !thread.ends_with(std::process::id().to_string()) {
            let times = fs::read_to_string(thread.join("schedstat"))?;
            total += times.split(' ').next().context("no time")?.parse::<f64>()?;
        }
    }
    Ok(total)
}
