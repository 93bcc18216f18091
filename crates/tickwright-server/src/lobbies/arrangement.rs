//! Who is on which team in a lobby, and whether its match can start.

use crate::model::{BotPlan, Error, Group, RoomPlan, Shape};

/// Keeps a lobby within its settings after a change. Bots make way for people, and whoever has no
/// team is put in the smallest.
pub(super) fn rearrange(lobby: &mut Group, shape: &Shape) -> Result<(), Error> {
    let most = *shape.players.end();
    let Some(free_seats) = most.checked_sub(lobby.members.len()) else {
        return Err(Error::conflict(format!("the lobby's match takes {most} players")));
    };
    lobby.state.bots.truncate(free_seats);

    let mut sizes = team_sizes(lobby, shape.teams);
    let people = lobby.members.iter_mut().map(|member| &mut member.team);
    let bots = lobby.state.bots.iter_mut().map(|bot| &mut bot.team);
    for team in people.chain(bots).filter(|team| team.is_none_or(|it| it >= shape.teams)) {
        *team = (0..shape.teams).min_by_key(|&it| sizes[usize::from(it)]);
        if let Some(team) = *team {
            sizes[usize::from(team)] += 1;
        }
    }
    Ok(())
}

pub(super) fn check_team(team: Option<u8>, shape: &Shape) -> Result<(), Error> {
    match team {
        Some(team) if team >= shape.teams => {
            let why = format!("there is no team {team}: the match has {}, from 0", shape.teams);
            Err(Error::invalid(why))
        }
        _ => Ok(()),
    }
}

/// Why the host cannot start the match yet, if they cannot.
pub(super) fn obstacle(lobby: &Group, shape: &Shape) -> Option<String> {
    let fewest = *shape.players.start();
    if player_count(lobby) < fewest {
        return Some(format!("the match needs {fewest} players"));
    }
    let sizes = team_sizes(lobby, shape.teams);
    if !shape.is_drop_in && sizes.iter().min() != sizes.iter().max() {
        return Some("the teams are not even".into());
    }
    let most_a_team = shape.players.end() / sizes.len().max(1);
    if sizes.iter().any(|size| *size > most_a_team) {
        return Some(format!("a team takes {most_a_team} players"));
    }
    let unready = lobby.members.iter().skip(1).find(|member| !member.ready)?;
    Some(format!("{} is not ready", unready.name))
}

/// The room that a lobby is to open.
pub(super) fn room_plan(lobby: &Group, shape: &Shape) -> RoomPlan {
    let seats = if shape.is_drop_in { *shape.players.end() } else { player_count(lobby) };
    let bots = lobby.state.bots.iter().map(|bot| BotPlan { level: bot.level, options: None });
    RoomPlan {
        settings: shape.settings.clone(),
        seats: seats as u8,
        bots: bots.collect(),
        rematch: true,
        ..RoomPlan::default()
    }
}

fn player_count(lobby: &Group) -> usize {
    lobby.members.len() + lobby.state.bots.len()
}

fn team_sizes(lobby: &Group, teams: u8) -> Vec<usize> {
    let people = lobby.members.iter().map(|member| member.team);
    let everyone = people.chain(lobby.state.bots.iter().map(|bot| bot.team));
    (0..teams).map(|team| everyone.clone().filter(|it| *it == Some(team)).count()).collect()
}
