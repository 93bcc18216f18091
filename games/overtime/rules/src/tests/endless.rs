//! A search for a combo that never ends.
//!
//! Each moment at which a hit lands is a node. From it the attacker tries everything on every tick,
//! through the real rules, until the victim could act; each further hit is an edge. Moments that
//! differ by a few pixels are one node, so the graph is finite, and an endless combo is a cycle.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::bot::pad_for_move;
use crate::geometry::Direction;
use crate::input_buffer::{InputBuffer, Request};
use crate::moves::Stance;
use crate::stage::WALL;

/// What of a state decides how a combo can go on, with lengths rounded.
type Key = [i32; 16];

/// The moves of a loop that the attacker could repeat for ever.
#[derive(Debug, PartialEq)]
struct Endless(Vec<MoveId>);

#[derive(Default)]
struct Search {
    /// The most hits that can follow each finished node.
    longest: HashMap<Key, u8>,
    path: Vec<(Key, MoveId)>,
}

impl Search {
    /// The most hits that seat 0 can land on seat 1 without its getting to act.
    fn longest_combo(fighters: [FighterId; 2]) -> Result<u8, Endless> {
        let mut search = Search::default();
        let mut most = 0;
        for opening in openings(fighters) {
            most = most.max(1 + search.hits_after(&opening)?);
        }
        Ok(most)
    }

    fn hits_after(&mut self, hit: &TestMatch) -> Result<u8, Endless> {
        let node = key(hit);
        if let Some(&hits) = self.longest.get(&node) {
            return Ok(hits);
        }
        if let Some(start) = self.path.iter().position(|(earlier, _)| *earlier == node) {
            return Err(Endless(self.path[start..].iter().map(|(_, id)| *id).collect()));
        }
        self.path.push((node, hit.fighter(0).move_id));
        let mut most = 0;
        for next in next_hits(hit) {
            most = most.max(1 + self.hits_after(&next)?);
        }
        self.path.pop();
        self.longest.insert(node, most);
        Ok(most)
    }
}

/// First hits: every move, from every distance, in the open and in the corner, and from a jump at
/// several heights; on a fighter who stands, crouches, is in the air or is starting a move.
fn openings(fighters: [FighterId; 2]) -> Vec<TestMatch> {
    let mut hits = Vec::new();
    for (x, gap) in
        [0, 720].into_iter().flat_map(|x| [0, 50, 100, 170, 260, 380].map(|gap| (x, gap)))
    {
        let mut start = TestMatch::touching(fighters).charged();
        let touching = (start.xs()[1] - start.xs()[0]).0 / 1000;
        start.place(x - touching - gap, x);
        for move_data in &fighters[0].spec().moves {
            let jump_ticks: &[u32] =
                if move_data.id.stance() == Stance::Airborne { &[5, 24, 32] } else { &[0] };
            for &ticks in jump_ticks {
                let mut game = start.clone();
                game.play([&[(1, "up right")], &[]], ticks);
                game.0.hold(Seat(0), pad_for_move(move_data.id, Direction::Right));
                hits.extend(first_hits(game));
            }
        }
    }
    hits
}

/// Runs up to the tick before the move hits, if it does, and lands it on each kind of victim.
fn first_hits(mut game: TestMatch) -> Vec<TestMatch> {
    for _ in 0..130 {
        let before = game.clone();
        if !step_hits(&mut game) {
            if game.fighter(0).is_ready() && !game.state().projectiles[0].is_flying() {
                break;
            }
            continue;
        }
        let victims: [fn(&mut TestMatch); 3] = [
            |game| game.hold(1, "down"),
            |game| game.hold(1, "heavy"),
            |game| game.edit().fighters[1].jump(None),
        ];
        let others = victims.into_iter().filter_map(|prepare| {
            let mut other = before.clone();
            prepare(&mut other);
            step_hits(&mut other).then_some(other)
        });
        return others.chain([game]).collect();
    }
    Vec::new()
}

/// Every way to land one more hit before the victim can act.
fn next_hits(hit: &TestMatch) -> Vec<TestMatch> {
    let mut start = hit.clone();
    start.hold(1, "");
    start.set_health(1000, 1000);
    start.edit().clock_ticks = 3600;
    let mut open = vec![start];
    let mut seen = HashSet::new();
    let mut hits = Vec::new();
    while let Some(mut game) = open.pop() {
        let state = game.edit();
        state.hitstop_ticks = 0;
        state.super_freeze_ticks = 0;
        state.fighters[0].input = InputBuffer::IDLE;
        for mut next in choices(game) {
            let landed = step_hits(&mut next);
            let victim = next.fighter(1);
            if landed && victim.suffered.hits > hit.fighter(1).suffered.hits {
                hits.push(next);
            } else if !landed
                && victim.suffered.hits > 0
                && victim.action != Action::Down
                && seen.insert(key(&next))
            {
                open.push(next);
            }
        }
    }
    hits
}

/// The state with each thing that the attacker could do on its next tick staged.
fn choices(mut game: TestMatch) -> Vec<TestMatch> {
    game.hold(0, "");
    let me = *game.fighter(0);
    let toward = game.state().toward(Seat(0));
    let is_free = me.is_ready() || me.action == Action::Free;
    let mut choices = Vec::new();
    let mut add = |pad: Pad, request: Option<Request>| {
        let mut choice = game.clone();
        choice.0.hold(Seat(0), pad);
        if let Some(request) = request {
            choice.edit().fighters[0].input.ask(request);
        }
        choices.push(choice);
    };
    let forward = Pad {
        left: toward == Direction::Left,
        right: toward == Direction::Right,
        ..Pad::default()
    };
    for move_data in
        me.spec().moves.iter().filter(|move_data| is_free || me.can_cancel_into(move_data.id))
    {
        // Asked for directly, so that a button which is still down need not come up first.
        let pad = pad_for_move(move_data.id, toward);
        let stick = Pad { left: pad.left, right: pad.right, down: pad.down, ..Pad::default() };
        add(stick, Some(request_for(move_data.id)));
    }
    if me.is_ready() || me.action == Action::TakeOff {
        add(forward, None);
        add(Pad { up: true, ..forward }, None);
        add(Pad::default(), Some(Request::Dash));
    }
    choices.push(game);
    choices
}

fn request_for(id: MoveId) -> Request {
    use Request::*;
    let stance = id.stance();
    let asks = |request: &Request| request.move_id(stance, id == MoveId::Overhead) == Some(id);
    [Light, Heavy, Throw, Special, BackSpecial, DownSpecial, Super].into_iter().find(asks).unwrap()
}

fn step_hits(game: &mut TestMatch) -> bool {
    game.0.step().iter().any(|event| matches!(event, Event::Hit(_)))
}

fn key(game: &TestMatch) -> Key {
    let [me, victim] = &game.state().fighters;
    let thrown = &game.state().projectiles[0];
    let rounded = |length: Mpx, pixels: i32| length.0 / (1000 * pixels);
    let room = WALL - victim.x * game.state().order.sign();
    [
        rounded(victim.x - me.x, 8),
        rounded(room, 40).min(4),
        rounded(me.y, 24),
        me.vx.signum() + 3 * me.vy.signum(),
        me.action as i32,
        me.current_move().map_or(-1, |move_data| move_data.id as i32),
        me.age.into(),
        me.current_move().map_or(0, |_| me.landed.into()),
        (me.meter == MAX_METER).into(),
        victim.action as i32,
        (victim.duration - victim.age).into(),
        victim.stance as i32,
        rounded(victim.y, 24),
        victim.vy.0,
        thrown.hits_left.into(),
        thrown.age.into(),
    ]
}

#[test]
fn no_combo_is_endless() {
    let longest: Vec<_> = pairings().map(|it| Search::longest_combo(it).unwrap()).collect();
    // The Intern's on each of the three, then the Auditor's, then the Boss's.
    assert_eq!(longest, [12, 12, 12, 9, 9, 10, 5, 5, 5]);
}

#[test]
fn the_search_finds_the_loop_in_a_broken_table() {
    let loop_with = |spoil: fn(&mut FighterSpec)| {
        let roster = ROSTER.to_vec().leak();
        spoil(&mut roster[Intern as usize]);
        ROSTER_OVERRIDE.set(Some(roster));
        let found = Search::longest_combo([Intern, Boss]);
        ROSTER_OVERRIDE.set(None);
        found.unwrap_err().0
    };
    let jab_without_pushback =
        loop_with(|spec| spec.moves[MoveId::StandLight as usize].push = Mpx(1));
    assert!(jab_without_pushback.contains(&MoveId::StandLight), "{jab_without_pushback:?}");
    // This one pushes out of reach as before, so its loop needs a walk or a dash in it.
    let kick_with_a_long_stun =
        loop_with(|spec| spec.moves[MoveId::StandHeavy as usize].hit_stun_ticks = 42);
    assert!(kick_with_a_long_stun.contains(&MoveId::StandHeavy), "{kick_with_a_long_stun:?}");
}
