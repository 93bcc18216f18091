//! Who sits where, whether or not a match is running.

use std::time::Duration;

use tickwright_core::{Game, Seat, Setup};

use super::occupant::{Attendance, Occupant};
use super::{JoinError, Player, RoomSpec, Wait};
use crate::{Participant, SeatStatus, TicketHash};

/// After this long away, a player's seat in a full drop-in room goes to a newcomer who wants it.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);

/// How long a ranked room, or a large one that is full, waits for a player to connect.
pub(super) const STRAGGLER_LIMIT: Duration = Duration::from_secs(30);
const MAX_NAME_CHARS: usize = 64;

/// The occupant of each of a room's seats, in order.
pub(super) struct Seats<G: Game> {
    occupants: Vec<Occupant<G>>,
    /// How many of the occupants are bots, which never changes.
    bots: u8,
    /// The fewest players that a match starts with.
    min_players: u8,
    is_drop_in: bool,
    teams: u8,
}

impl<G: Game> Seats<G> {
    /// The seats of a new room, which are empty but for those of its bots.
    pub(super) fn new(spec: &RoomSpec<G>) -> Result<Self, JoinError> {
        let teams = G::teams(&spec.settings);
        let mut occupants = Vec::new();
        occupants.resize_with(spec.seats.into(), || Occupant::Nobody);
        for (index, (level, options)) in spec.bots.iter().cloned().enumerate().rev() {
            let team = spec.bot_teams.get(index).copied();
            let suits = |seat: &Seat| {
                matches!(occupants[seat.index()], Occupant::Nobody) && is_in(*seat, team, teams)
            };
            let seat = Seat::all(spec.seats.into()).filter(suits).last().ok_or(JoinError::Full)?;
            occupants[seat.index()] = Occupant::Bot { level, options };
        }
        Ok(Seats::from_occupants(spec, occupants))
    }

    pub(super) fn from_occupants(spec: &RoomSpec<G>, occupants: Vec<Occupant<G>>) -> Self {
        Seats {
            bots: occupants.iter().filter(|occupant| occupant.is_bot()).count() as u8,
            occupants,
            min_players: *Setup::<G>::seat_range(&spec.settings).start(),
            is_drop_in: G::is_drop_in(&spec.settings),
            teams: G::teams(&spec.settings),
        }
    }

    pub(super) fn is_drop_in(&self) -> bool {
        self.is_drop_in
    }

    pub(super) fn teams(&self) -> u8 {
        self.teams
    }

    pub(super) fn is_large(&self) -> bool {
        self.len() > Seat::MAX_COUNT
    }

    pub(super) fn len(&self) -> usize {
        self.occupants.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Seat, &Occupant<G>)> {
        Seat::all(self.occupants.len()).zip(&self.occupants)
    }

    pub(super) fn get(&self, seat: Seat) -> &Occupant<G> {
        &self.occupants[seat.index()]
    }

    /// The seat that `ticket` is for, unless its player has left.
    pub(super) fn find(&self, ticket: &TicketHash) -> Option<Seat> {
        self.first_where(|occupant| {
            occupant.holder().is_some_and(|player| player.ticket == *ticket)
        })
    }

    /// A seat that has been kept long enough for a player who is not there.
    pub(super) fn find_expired(&self, now: Duration) -> Option<Seat> {
        self.first_where(|occupant| match occupant.attendance() {
            Some(Attendance::Expected { expires_at } | Attendance::Absent { expires_at }) => {
                now >= expires_at
            }
            _ => false,
        })
    }

    /// Who a result would be stored for, if the occupant of `seat` played.
    pub(super) fn participant(&self, seat: Seat) -> Option<Participant> {
        match self.get(seat) {
            Occupant::Nobody => None,
            Occupant::Bot { .. } => Some(Participant::bot(seat.index(), self.bots.into())),
            Occupant::Player(player, _) => {
                Some(Participant::human(seat.index(), &player.name, &player.account))
            }
        }
    }

    /// The name shown for `seat`, which is empty if nobody is in it.
    pub(super) fn name(&self, seat: Seat) -> String {
        self.participant(seat).map(|participant| participant.name).unwrap_or_default()
    }

    pub(super) fn statuses(&self) -> Vec<SeatStatus> {
        self.iter()
            .map(|(seat, occupant)| SeatStatus {
                name: self.name(seat),
                bot: occupant.is_bot(),
                presence: occupant.presence(),
                wants_rematch: occupant.wants_rematch(),
            })
            .collect()
    }

    /// How many seats nobody holds.
    pub(super) fn vacancies(&self) -> usize {
        self.len() - self.held_count()
    }

    pub(super) fn connected_players(&self) -> usize {
        self.count(Occupant::is_connected)
    }

    pub(super) fn rematch_votes(&self) -> usize {
        self.count(Occupant::wants_rematch)
    }

    pub(super) fn any_held_by_player(&self) -> bool {
        self.occupants.iter().any(|occupant| occupant.holder().is_some())
    }

    /// Each seat that a newcomer may take from a player who has been away for long, and when that
    /// player was cut off. Only a drop-in game has any.
    pub(super) fn abandoned(&self, now: Duration) -> impl Iterator<Item = (Seat, Duration)> {
        self.iter().filter_map(move |(seat, occupant)| match occupant.attendance()? {
            absent @ Attendance::Absent { .. } if self.is_drop_in => {
                let cut_off_at = absent.missing_since()?;
                (now >= cut_off_at + ABANDONED_AFTER).then_some((seat, cut_off_at))
            }
            _ => None,
        })
    }

    /// The [abandoned](Seats::abandoned) seat whose player has been away for longest.
    pub(super) fn longest_abandoned(&self, now: Duration) -> Option<Seat> {
        let (seat, _) = self.abandoned(now).min_by_key(|(_, cut_off_at)| *cut_off_at)?;
        Some(seat)
    }

    /// Whether enough seats are filled, one of them by a person, for the first match to start.
    pub(super) fn are_ready_for_first_match(&self, wait: Wait) -> bool {
        let starts_early = self.is_drop_in && !wait.is_ranked();
        self.are_present(if starts_early { self.min_players.into() } else { self.len() })
    }

    /// Whether the first match could start without some of its players. In a large one, somebody or
    /// other never comes.
    pub(super) fn can_start_short(&self) -> bool {
        let is_empty = |occupant: &Occupant<G>| matches!(occupant, Occupant::Nobody);
        let has_everyone_in_its_setup = self.is_drop_in || !self.occupants.iter().any(is_empty);
        self.is_large() && self.are_present(self.quorum()) && has_everyone_in_its_setup
    }

    /// Whether so many have given their seats up that a ranked match can never start.
    pub(super) fn has_lost_too_many(&self) -> bool {
        self.held_count() < if self.is_large() { self.quorum() } else { self.len() }
    }

    /// The accounts of those who are to blame if a ranked match cannot start, and of the others.
    /// Until the wait is `over`, only those who have given their seats up are to blame.
    pub(super) fn split_by_blame(&self, is_over: bool) -> (Vec<String>, Vec<String>) {
        // If nobody at all could connect, the fault may be the server's.
        let blames_the_missing = is_over && self.connected_players() > 0;
        let mut blamed = Vec::new();
        let mut others = Vec::new();
        for occupant in &self.occupants {
            let Occupant::Player(player, attendance) = occupant else { continue };
            if *attendance == Attendance::Left || (blames_the_missing && !occupant.is_present()) {
                blamed.extend(player.account.clone());
            } else {
                others.extend(player.account.clone());
            }
        }
        (blamed, others)
    }

    /// Whether every seat is held, and whoever is not there has been waited for long enough.
    pub(super) fn has_only_stragglers_missing(&self, now: Duration) -> bool {
        self.occupants.iter().all(|occupant| {
            let since = occupant.attendance().and_then(Attendance::missing_since);
            since.map_or(occupant.is_present(), |since| now >= since + STRAGGLER_LIMIT)
        })
    }

    /// Whether enough seats are filled for a rematch, which does without those who have left.
    pub(super) fn are_ready_for_rematch(&self) -> bool {
        if self.is_drop_in {
            self.are_present(self.min_players.into())
        } else {
            let needed =
                if self.is_large() { three_quarters(self.held_count()) } else { self.held_count() };
            self.could_play_again() && self.are_present(needed)
        }
    }

    /// Whether enough players remain that they could all come back and start a match. A game
    /// between several players does not shrink to a game for one. Nor does one between teams shrink
    /// at all, as closing its seats up would change sides.
    pub(super) fn could_play_again(&self) -> bool {
        let is_left_alone = !self.is_drop_in && self.held_count() == 1 && self.len() > 1;
        let has_lost_team_mate = !self.is_drop_in && self.teams > 0 && self.vacancies() > 0;
        self.held_count() >= self.min_players.into() && !is_left_alone && !has_lost_team_mate
    }

    /// Reserves a seat for `player` in their team: one that nobody has had, or else one that was left.
    pub(super) fn reserve(
        &mut self,
        now: Duration,
        mut player: Player<G>,
    ) -> Result<Seat, JoinError> {
        let free = self.iter().filter(|(seat, occupant)| {
            !occupant.holds_seat() && is_in(*seat, player.team, self.teams)
        });
        let was_left = |(_, occupant): &(Seat, &Occupant<G>)| occupant.attendance().is_some();
        let (seat, _) = free.min_by_key(was_left).ok_or(JoinError::Full)?;
        // `Player::name` promises that a long name is cut, not refused.
        player.name = player.name.map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        self.occupants[seat.index()] = Occupant::Player(player, Attendance::expected(now));
        Ok(seat)
    }

    pub(super) fn vacate(&mut self, seat: Seat) {
        self.occupants[seat.index()] = Occupant::Nobody;
    }

    /// Sets the attendance of the player who must be in `seat`.
    pub(super) fn set_attendance(&mut self, seat: Seat, attendance: Attendance) {
        match &mut self.occupants[seat.index()] {
            Occupant::Player(_, current) => *current = attendance,
            _ => unreachable!("seat {seat} has no player to be {attendance:?}"),
        }
    }

    /// The player who must be in `seat`.
    pub(super) fn player_mut(&mut self, seat: Seat) -> &mut Player<G> {
        match &mut self.occupants[seat.index()] {
            Occupant::Player(player, _) => player,
            _ => unreachable!("seat {seat} has no player"),
        }
    }

    /// Every player who holds a seat, or has left it and not been replaced.
    pub(super) fn players_mut(&mut self) -> impl Iterator<Item = &mut Player<G>> {
        self.occupants.iter_mut().filter_map(|occupant| match occupant {
            Occupant::Player(player, _) => Some(player),
            Occupant::Nobody | Occupant::Bot { .. } => None,
        })
    }

    /// Takes out the seats that nobody holds, and returns the old numbers of the rest.
    pub(super) fn remove_vacant(&mut self) -> Vec<Seat> {
        let held = self.iter().filter(|(_, occupant)| occupant.holds_seat());
        let kept = held.map(|(seat, _)| seat).collect();
        self.occupants.retain(Occupant::holds_seat);
        kept
    }

    /// Readies the seats for a match between those who are present, and gives its setup. Anyone
    /// else who holds a seat joins that match on connecting, or where seats are fixed starts it absent.
    pub(super) fn begin_match(&mut self, now: Duration, settings: &G::Settings) -> Setup<G> {
        let mut setup = Setup::new(settings.clone(), []);
        for occupant in &mut self.occupants {
            let starts = occupant.is_present() || !self.is_drop_in;
            setup.seats.push(occupant.options().filter(|_| starts).cloned());
            match occupant {
                Occupant::Player(_, Attendance::Connected { wants_rematch }) => {
                    *wants_rematch = false;
                }
                Occupant::Player(_, Attendance::Left) if starts => {}
                Occupant::Player(_, Attendance::Left) => *occupant = Occupant::Nobody,
                Occupant::Player(_, attendance) if starts => *attendance = Attendance::absent(now),
                Occupant::Player(_, attendance) => *attendance = Attendance::expected(now),
                Occupant::Nobody | Occupant::Bot { .. } => {}
            }
        }
        setup
    }

    /// How many must be there for a large match to start without the rest.
    fn quorum(&self) -> usize {
        let most = three_quarters(self.len());
        if self.is_drop_in { most.max(self.min_players.into()) } else { most }
    }

    fn held_count(&self) -> usize {
        self.count(Occupant::holds_seat)
    }

    /// Whether at least `needed` occupants are present, and one of them is a person.
    fn are_present(&self, needed: usize) -> bool {
        self.count(Occupant::is_present) >= needed && self.connected_players() > 0
    }

    fn count(&self, test: impl Fn(&Occupant<G>) -> bool) -> usize {
        self.occupants.iter().filter(|occupant| test(occupant)).count()
    }

    fn first_where(&self, test: impl Fn(&Occupant<G>) -> bool) -> Option<Seat> {
        let (seat, _) = self.iter().find(|(_, occupant)| test(occupant))?;
        Some(seat)
    }
}

/// Whether `seat` will do for someone who must be in `team`, in a match of this many `teams`.
fn is_in(seat: Seat, team: Option<u8>, teams: u8) -> bool {
    team.is_none() || teams == 0 || seat.team(teams) == team
}

fn three_quarters(count: usize) -> usize {
    (3 * count).div_ceil(4)
}
