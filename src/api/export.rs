//! From a game to a file: a record, a picture of a position, or a review's graph.

use tengen_records::{self as records, Diagram, Record};
use tengen_rules::{Color, Notation, Seat};
use tonic::Response;

use super::import::ENDINGS;
use super::pb::export_game_request::Format;
use super::{HttpBody, archive, from_wire, to_wire};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::{GameId, Judgment, Player, Position, Review, Rules, Verdict};
use crate::store::{StoredGame, StoredReview};

const TEXT: &str = "text/plain; charset=utf-8";
const SVG: &str = "image/svg+xml";

pub struct File {
    /// Made of ids alone, so that no user's text reaches a header.
    name: String,
    content_type: &'static str,
    pub is_picture: bool,
    data: Vec<u8>,
}

impl From<File> for Response<HttpBody> {
    fn from(file: File) -> Response<HttpBody> {
        let mut response = Response::new(HttpBody {
            content_type: file.content_type.to_owned(),
            data: file.data,
            extensions: Vec::new(),
        });
        let manner = if file.is_picture {
            "inline"
        } else {
            "attachment"
        };
        name_file(&mut response, manner, &file.name);
        response
    }
}

/// `name` must be made of ids alone.
pub fn name_file<T>(response: &mut Response<T>, manner: &str, name: &str) {
    if let Ok(disposition) = format!("{manner}; filename=\"{name}\"").parse() {
        response
            .metadata_mut()
            .insert("content-disposition", disposition);
    }
}

/// A whole game as a record, unless the format cannot hold it.
pub fn record_file(stored: &StoredGame, format: records::Format) -> Option<Vec<u8>> {
    let record = record(stored, stored.game.position(), None).ok()?;
    records::export(&record, format)
        .ok()
        .map(String::into_bytes)
}

pub fn json_line(id: GameId, data: Vec<u8>) -> File {
    File {
        name: format!("tengen-{id}.ndjson"),
        content_type: archive::NDJSON,
        is_picture: false,
        data,
    }
}

pub fn file(
    stored: &StoredGame,
    review: Option<&StoredReview>,
    format: Format,
    ply: Option<u32>,
) -> Result<File> {
    let ply = ply.unwrap_or(stored.game.history().ply());
    let position = from_wire::ply(&stored.game, ply)?;
    let written = |format: records::Format| {
        let record = record(stored, &position, review)?;
        match records::export(&record, format) {
            Ok(text) => Ok((format.extension(), format.content_type(), text.into_bytes())),
            Err(cause) => Err(Error::new(Reason::UnsupportedFormat, cause)),
        }
    };
    let (extension, content_type, data) = match format {
        Format::Unspecified | Format::Sgf => written(records::Format::Sgf)?,
        Format::Psq => written(records::Format::Psq)?,
        Format::Moves => written(records::Format::Moves)?,
        Format::Csv => written(records::Format::Csv)?,
        Format::Ndjson => return Err(Error::internal("NDJSON is written from the game's log")),
        Format::Text => (
            "txt",
            TEXT,
            diagram(stored, &position, ply)?.text().into_bytes(),
        ),
        Format::Svg => (
            "svg",
            SVG,
            diagram(stored, &position, ply)?.svg().into_bytes(),
        ),
        Format::Png => ("png", "image/png", diagram(stored, &position, ply)?.png()),
    };
    let is_picture = matches!(format, Format::Text | Format::Svg | Format::Png);
    let suffix = if is_picture {
        format!("-{ply}")
    } else {
        String::new()
    };
    Ok(File {
        name: format!("tengen-{}{suffix}.{extension}", stored.id),
        content_type,
        is_picture,
        data,
    })
}

pub fn graph(stored: &StoredGame, review: &Review) -> File {
    let Review(assessments) = review;
    let at_the_start = assessments
        .first()
        .map_or(0.5, |first| first.for_black(first.best_chance));
    let after_each = assessments
        .iter()
        .map(|each| each.for_black(each.played_chance));
    let chances: Vec<f32> = [at_the_start].into_iter().chain(after_each).collect();
    let is_grave =
        |each: &Verdict| matches!(each.judgment, Judgment::Blunder | Judgment::MissedWin);
    let marked: Vec<usize> = (1..)
        .zip(review.verdicts(&stored.game))
        .filter(|(_, each)| is_grave(each))
        .map(|(ply, _)| ply)
        .collect();
    File {
        name: format!("tengen-{}-review.svg", stored.id),
        content_type: SVG,
        is_picture: true,
        data: records::win_graph(&chances, &marked).into_bytes(),
    }
}

fn record(stored: &StoredGame, position: &Position, made: Option<&StoredReview>) -> Result<Record> {
    let (game, review) = (&stored.game, made.map(|made| &made.review));
    let (rules, notation) = match *game.rules() {
        Rules::Gomoku(rules) => (records::Rules::Gomoku(rules), rules.notation()),
        Rules::Go(rules) => (records::Rules::Go(rules), rules.notation()),
        Rules::Lianliankan(_) => {
            let detail = "no record format holds Lianliankan: export it as TEXT, SVG or PNG, or read its events";
            return Err(Error::new(Reason::UnsupportedFormat, detail));
        }
    };
    let moves = position.stone_moves().to_vec();
    let is_whole = moves.len() == game.position().stone_moves().len();
    // An opening's colours are those that its exported choices lead to, settled or not.
    let opening = game.history().opening_at(moves.len());
    let [black_name, white_name] = [Color::Black, Color::White].map(|color| match &opening {
        Some(opening) => name(stored, opening.holder(color)?),
        None => name_of_color(stored, color),
    });
    let result = game
        .result()
        .filter(|result| is_whole && result.counts())
        .map(|result| records::Ending {
            winner: result
                .winner_color
                .or_else(|| opening.as_ref()?.color_of(result.winner?)),
            reason: ENDINGS
                .iter()
                .find(|(_, ending)| *ending == result.ending)
                .map(|&(reason, _)| reason),
            margin: result.margin,
        });
    let assessed = review
        .into_iter()
        .flat_map(|review| review.verdicts(game))
        .take(moves.len());
    let losing_ply = review.and_then(|review| review.losing_ply(game));
    let credit = made.map(|made| {
        let warning = made.warning(game).unwrap_or_default();
        format!("Reviewed by {}. {warning}", made.engine)
    });
    let comments = (1..).zip(assessed).map(|(ply, each)| {
        let comment = comment(each, losing_ply == Some(ply as u32), notation);
        match &credit {
            Some(credit) if ply == 1 => (ply, format!("{}\n{comment}", credit.trim_end())),
            _ => (ply, comment),
        }
    });
    let played_on = chrono::DateTime::from_timestamp_millis(game.create_time().0)
        .map(|time| time.date_naive().to_string());
    Ok(Record {
        rules,
        setup: game.history().start().setup.clone(),
        comments: comments.collect(),
        moves,
        given: opening.as_ref().map_or(0, |opening| opening.given),
        choices: opening.map_or_else(Vec::new, |opening| opening.choices),
        black_name,
        white_name,
        date: if game.is_imported() {
            game.terms().record_date.clone()
        } else {
            played_on
        },
        result,
    })
}

/// A smaller loss is only noise.
const LEAST_TOLD_POINTS: f32 = 0.5;

fn comment(verdict: Verdict, lost_the_game: bool, notation: Notation) -> String {
    let assessment = verdict.assessment;
    let verdict = match verdict.judgment {
        Judgment::Brilliant => "Brilliant: the only move.",
        Judgment::Good => "Good.",
        Judgment::Inaccuracy => "Inaccuracy.",
        Judgment::Mistake => "Mistake.",
        Judgment::Blunder => "Blunder.",
        Judgment::MissedWin => "Misses a forced win.",
        Judgment::Unjudged => "Part of the opening: not judged.",
    };
    let mut comment = format!(
        "{verdict} {} wins {:.0}%.",
        assessment.color,
        assessment.played_chance * 100.0
    );
    let points_lost = assessment.go.map_or(0.0, |go| go.points_lost());
    if let Some(lead) = assessment.score_lead() {
        let leader = if lead < 0.0 {
            Color::White
        } else {
            Color::Black
        };
        comment += &format!(" {leader} leads by {:.1}.", lead.abs());
    }
    if points_lost >= LEAST_TOLD_POINTS {
        comment += &format!(" It loses {points_lost:.1} points.");
    }
    let is_worse =
        assessment.best_chance > assessment.played_chance || points_lost >= LEAST_TOLD_POINTS;
    if assessment.best() != assessment.played && is_worse {
        let line = to_wire::move_names(&assessment.best_line, notation).join(" ");
        comment += &format!(
            " The engine prefers {line} ({:.0}%).",
            assessment.best_chance * 100.0
        );
    }
    if lost_the_game {
        comment += " This move lost the game.";
    }
    comment
}

pub fn diagram(stored: &StoredGame, position: &Position, ply: u32) -> Result<Diagram> {
    let game = &stored.game;
    let diagram = match position {
        Position::Gomoku(gomoku) => Diagram::gomoku(gomoku.position(), game.shows_fouls()),
        Position::Go(state) => Diagram::go(
            state.position(),
            state.scoring().map_or(&[], |scoring| &scoring.dead),
        ),
        Position::Lianliankan(state) => {
            let boards = state
                .boards()
                .map(|(seat, board)| (&board.tiles, game.history().last_path(seat, ply)));
            let boards: Vec<_> = boards.collect();
            if boards.is_empty() {
                return Err(Error::not_allowed(
                    Cause::WrongState,
                    "no tiles have been dealt in this game",
                ));
            }
            Diagram::lianliankan(&boards)
        }
    };
    let labelled = |&seat: &Seat| match (name(stored, seat)?, game.position().color_of(seat)) {
        (name, Some(color)) => Some(format!("{name} ({color})")),
        (name, None) => Some(name),
    };
    let names: Vec<String> = game.history().seats().iter().filter_map(labelled).collect();
    Ok(diagram.with_caption(&names.join(" vs ")))
}

fn name_of_color(stored: &StoredGame, color: Color) -> Option<String> {
    name(stored, stored.game.position().holder(color)?)
}

fn name(stored: &StoredGame, seat: Seat) -> Option<String> {
    let name = match &stored.game.players()[seat] {
        Player::Person(user) | Player::Challenged(user) => stored.name_of(*user).to_owned(),
        Player::Engine(engine) => {
            let outside = stored.game.terms().outside_engines[seat].as_deref();
            format!("{} level {}", outside.unwrap_or("Tengen"), engine.level)
        }
        Player::Named(name) => name.clone()?,
        Player::Open => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}
