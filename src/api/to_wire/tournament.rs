//! A tournament and its table, as one viewer sees them.

use super::game::{engine, state};
use super::{id_text, player, rules, seat, time};
use crate::api::pb;
use crate::api::pb::tournament_standing::{self as standing, Holder, round};
use crate::caller::Viewer;
use crate::crosstable::{Cell, Contender, Format, Mark, Standing, Status};
use crate::lifecycle::UserId;
use crate::store::{Named, Tournament};
use crate::tournaments::TablePage;

/// What decides how much is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    User(UserId),
    App,
    Anyone,
}

impl Audience {
    pub fn of(viewer: &Viewer) -> Audience {
        match viewer {
            Viewer::User(caller) => Audience::User(caller.user),
            Viewer::App(_) => Audience::App,
            Viewer::Link(..) => Audience::Anyone,
        }
    }

    fn player(self, user: Named) -> pb::Player {
        player(
            user.id,
            user.display_name,
            user.external_id.filter(|_| self == Audience::App),
        )
    }
}

pub fn tournament(stored: Tournament, audience: Audience) -> pb::Tournament {
    let (conditions, clock) = (stored.conditions, Some(stored.conditions.time_control));
    let format = match conditions.format {
        Format::RoundRobin => pb::tournament::Format::RoundRobin,
        Format::Swiss => pb::tournament::Format::Swiss,
    };
    let sees_labels =
        audience == Audience::App || Some(audience) == stored.organiser_id().map(Audience::User);
    pb::Tournament {
        id: stored.id.to_string(),
        name: stored.name,
        format: format.into(),
        state: state(stored.stage),
        round: stored.round,
        rounds: stored.rounds.unwrap_or(0),
        rules: Some(rules::rules(&conditions.rules, clock)),
        time_control: rules::time_control(&conditions.rules, clock),
        rated: conditions.rated,
        organizer: stored.organiser.map(|user| audience.player(user)),
        labels: if sees_labels {
            stored.labels
        } else {
            Default::default()
        },
        player_count: stored.players,
        games_in_play: stored.games_in_play,
        cancelled: stored.is_cancelled,
        seq: stored.seq,
        break_ms: conditions.pause.0,
        no_show_limit_ms: conditions.no_show_limit.map(|limit| limit.0),
        create_time: Some(time(stored.create_time)),
        start_time: stored.start_time.map(time),
        next_round_time: stored.next_round_time.map(time),
        finish_time: stored.finish_time.map(time),
    }
}

pub fn table(
    TablePage {
        lines, mut names, ..
    }: TablePage,
    audience: Audience,
) -> Vec<pb::TournamentStanding> {
    let holder = |line: Standing| {
        let holder = match &line.row.entrant.contender {
            Contender::Person(user) => names
                .remove(user)
                .map(|user| Holder::User(audience.player(user))),
            Contender::Engine(entered) => Some(Holder::Engine(engine(
                entered.player,
                entered.name.as_deref(),
            ))),
        };
        pb::TournamentStanding {
            holder,
            ..results(&line)
        }
    };
    lines.into_iter().map(holder).collect()
}

fn results(line: &Standing) -> pb::TournamentStanding {
    let count = |mark| line.row.count(mark) as u32;
    let status = match line.row.entrant.status {
        Status::Playing => standing::Status::Playing,
        Status::Withdrawn => standing::Status::Withdrawn,
        Status::Removed => standing::Status::Removed,
        Status::Dropped => standing::Status::Dropped,
    };
    pb::TournamentStanding {
        rank: line.rank,
        holder: None,
        entrant_number: line.row.entrant.number.0,
        status: status.into(),
        points: line.points(),
        buchholz: line.buchholz(),
        sonneborn_berger: line.sonneborn_berger(),
        wins: count(Mark::Win),
        losses: count(Mark::Loss) + count(Mark::NoShow),
        draws: count(Mark::Draw),
        rounds: line.row.cells.iter().map(cell).collect(),
    }
}

fn cell(cell: &Cell) -> standing::Round {
    let result = match cell.mark {
        None => round::Result::Undecided,
        Some(Mark::Win) => round::Result::Win,
        Some(Mark::Draw) => round::Result::Draw,
        Some(Mark::Loss) => round::Result::Loss,
        Some(Mark::NoShow) => round::Result::NoShow,
        Some(Mark::Bye) => round::Result::Bye,
    };
    standing::Round {
        round: cell.round,
        result: result.into(),
        opponent_number: cell.opponent.map_or(0, |number| number.0),
        seat: seat(cell.game.map(|(_, seat)| seat)),
        game_id: id_text(cell.game.map(|(game, _)| game)),
    }
}
