//! Requests about tournaments.

use super::new_game::{entrant, options};
use super::rules::span;
use super::{Entrant, choice, count, label_filter, stage, time};
use crate::accounts::readable;
use crate::api::pb;
use crate::api::pb::join_tournament_request::Player;
use crate::caller::Viewer;
use crate::crosstable::{Conditions, Format};
use crate::error::{Error, Result};
use crate::lifecycle::{Game, Rules};
use crate::store::{RoundFilter, TournamentFilter};
use crate::tournaments::NewTournament;

const MOST_FIRST_PLAYERS: usize = 100;
const SHORTEST_NO_SHOW_LIMIT_MS: u32 = 1000;

pub fn new_tournament(
    request: pb::CreateTournamentRequest,
) -> Result<(NewTournament, Vec<Entrant>)> {
    let name = readable("name", &request.name)?;
    let format = match choice("format", request.format)? {
        pb::tournament::Format::RoundRobin => Format::RoundRobin,
        pb::tournament::Format::Swiss => Format::Swiss,
        pb::tournament::Format::Unspecified => {
            return Err(Error::invalid("format", "give ROUND_ROBIN or SWISS"));
        }
    };
    let options = options(pb::CreateGameRequest {
        rules: request.rules,
        time_control: request.time_control,
        labels: request.labels,
        ..Default::default()
    })?;
    let rules = options.start.rules;
    let time_control = options.time_control.ok_or_else(|| {
        let field = rules
            .tiles()
            .map_or("time_control", |_| "rules.lianliankan.time_limit_ms");
        Error::invalid(
            field,
            "a tournament needs a clock, or one game could hold up its round for ever",
        )
    })?;
    if matches!(rules, Rules::Go(rules) if rules.handicap > 0) {
        return Err(Error::invalid(
            "rules.go.handicap",
            "a tournament deals the seats, so its games are even",
        ));
    }
    if request.rated {
        Game::check_ratable(&options.start, Some(time_control))?;
    }
    if request.players.len() > MOST_FIRST_PLAYERS {
        return Err(Error::too_large("players", MOST_FIRST_PLAYERS));
    }
    let no_show_limit = |limit| span("no_show_limit_ms", limit, SHORTEST_NO_SHOW_LIMIT_MS);
    let new = NewTournament {
        name,
        conditions: Conditions {
            format,
            rules,
            time_control,
            rated: request.rated,
            pause: span("break_ms", request.break_ms, 0)?,
            no_show_limit: request.no_show_limit_ms.map(no_show_limit).transpose()?,
        },
        rounds: count("rounds", request.rounds, format.most_rounds())?,
        start_time: request.start_time.map(time),
        labels: options.labels,
    };
    let player = |(index, given)| entrant(&format!("players[{index}]"), given);
    let players = request.players.into_iter().enumerate().map(player);
    Ok((new, players.collect::<Result<_>>()?))
}

/// Who is to enter: the caller, unless the request names somebody.
pub fn joiner(request: pb::JoinTournamentRequest, viewer: &Viewer) -> Result<Entrant> {
    use pb::entrant::Kind;
    let kind = match (request.player, viewer.caller()) {
        (Some(Player::ExternalId(id)), _) => Kind::ExternalId(id),
        (Some(Player::UserId(id)), _) => Kind::UserId(id),
        (Some(Player::Engine(engine)), _) => Kind::Engine(engine),
        (None, Some(caller)) => Kind::UserId(caller.user.to_string()),
        (None, None) => {
            return Err(Error::invalid(
                "external_id",
                "an app does not play: give it, `user_id` or `engine`",
            ));
        }
    };
    entrant(
        "",
        pb::Entrant {
            kind: Some(kind),
            display_name: request.display_name,
        },
    )
}

pub fn tournament_filter(
    request: &pb::ListTournamentsRequest,
    viewer: &Viewer,
) -> Result<TournamentFilter> {
    let user = viewer.caller().map(|caller| caller.user);
    // A user's filter must not give away the labels of others.
    let only_own = if user.is_some() {
        !request.label.is_empty()
    } else {
        request.mine
    };
    Ok(TournamentFilter {
        stage: stage(request.state)?,
        involving: user.filter(|_| request.mine),
        organiser: only_own.then_some(viewer.payer().own.0),
        labels: label_filter(&request.label)?,
    })
}

pub fn round_filter(state: i32, round: u32) -> Result<RoundFilter> {
    Ok(RoundFilter {
        stage: stage(state)?,
        round: (round > 0).then_some(round),
    })
}
