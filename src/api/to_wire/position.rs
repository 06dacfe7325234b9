//! Positions of the three games.

use tengen_rules::gomoku::{self, Alternative, Foul, NamedOpening, Outcome, Prompt, Region};
use tengen_rules::{Color, Notation, Seat, go};

use super::{color, move_names, names, seat};
use crate::api::pb;
use crate::lifecycle::{Game, GoState, Position, Stage, TileBoard};

/// A position that belongs to no game.
pub fn position(position: &Position) -> pb::Position {
    written(position, None)
}

/// A position that `game` has, or has had.
pub fn position_in(game: &Game, position: &Position) -> pb::Position {
    written(position, Some(game))
}

pub fn score(score: &go::Score, notation: Notation) -> pb::Score {
    pb::Score {
        black_score: score.black,
        white_score: score.white,
        dead: names(&score.dead, notation),
        owners: score.owners.rows(),
    }
}

pub(super) fn tiles(cells: &[u8]) -> Vec<u32> {
    cells.iter().map(|&kind| kind.into()).collect()
}

fn written(position: &Position, game: Option<&Game>) -> pb::Position {
    use pb::position::Game as Kind;
    let kind = match position {
        Position::Gomoku(gomoku) => {
            // Outside a game nobody has swapped, and seat 1 is the opener.
            let awaited = match (game, gomoku.awaited_color()) {
                (Some(_), _) => gomoku.awaited(),
                (None, Color::Black) => Seat::One,
                (None, Color::White) => Seat::Two,
            };
            let shows_fouls = game.is_none_or(Game::shows_fouls);
            // Which threes are real, and which answers are allowed, would give fouls away.
            let teaches = shows_fouls && game.is_none_or(|game| !game.terms().rated);
            Kind::Gomoku(pb::GomokuPosition {
                threats: if teaches {
                    threats(gomoku.position())
                } else {
                    Vec::new()
                },
                ..gomoku_position(gomoku, awaited, shows_fouls)
            })
        }
        Position::Go(state) => Kind::Go(go_position(
            state,
            game.is_some_and(|game| game.stage() == Stage::Finished),
        )),
        Position::Lianliankan(state) => {
            // Versions and allowances belong to the game, so a past position has none.
            let current = game.filter(|game| game.position() == position);
            let boards = state
                .boards()
                .map(|(seat, board)| tile_board(seat, board, current));
            Kind::Lianliankan(pb::LianliankanPosition {
                boards: boards.collect(),
            })
        }
    };
    pb::Position { game: Some(kind) }
}

fn gomoku_position(game: &gomoku::Game, awaited: Seat, shows_fouls: bool) -> pb::GomokuPosition {
    let position = game.position();
    let notation = position.rules().notation();
    let outcome = position.outcome();
    let fouls = if shows_fouls && outcome.is_none() {
        position.forbidden()
    } else {
        Vec::new()
    };
    let forbidden = fouls.into_iter().map(|(point, foul)| {
        let foul = match foul {
            Foul::Overline => pb::forbidden::Foul::Overline,
            Foul::DoubleFour => pb::forbidden::Foul::DoubleFour,
            Foul::DoubleThree => pb::forbidden::Foul::DoubleThree,
        };
        pb::Forbidden {
            point: notation.name(point),
            foul: foul.into(),
        }
    });
    pb::GomokuPosition {
        moves: move_names(position.moves(), notation),
        board: position.board().rows(),
        to_move: color(position.to_move()),
        forbidden: forbidden.collect(),
        winning_line: match &outcome {
            Some(Outcome::Five { line, .. }) => names(line, notation),
            _ => Vec::new(),
        },
        opening_step: game
            .in_opening()
            .then(|| opening_step(game, awaited, notation)),
        opening_name: NamedOpening::of(position).map(|opening| pb::OpeningName {
            code: opening.code.to_owned(),
            romaji: opening.romaji.to_owned(),
            chinese: opening.chinese.to_owned(),
        }),
        threats: Vec::new(),
    }
}

fn threats(position: &gomoku::Position) -> Vec<pb::Threat> {
    let notation = position.rules().notation();
    let threats = position.threats().into_iter().map(|threat| pb::Threat {
        color: color(threat.color),
        kind: match threat.kind {
            gomoku::ThreatKind::OpenFour => pb::threat::Kind::OpenFour,
            gomoku::ThreatKind::Four => pb::threat::Kind::Four,
            gomoku::ThreatKind::OpenThree => pb::threat::Kind::OpenThree,
        }
        .into(),
        stones: names(&threat.stones, notation),
        answers: names(&threat.answers, notation),
    });
    threats.collect()
}

fn opening_step(game: &gomoku::Game, awaited: Seat, notation: Notation) -> pb::OpeningStep {
    let mut step = pb::OpeningStep {
        fifth_count: game.offers_due().unwrap_or(0).into(),
        offered_fifths: names(game.offered(), notation),
        ..Default::default()
    };
    let side = |reach: u8| 2 * u32::from(reach) + 1;
    let task = match game.prompt() {
        Prompt::Play(region) => {
            match region {
                Region::Within(reach) => step.inside_square = side(reach),
                Region::Beyond(reach) => step.outside_square = side(reach),
                Region::Anywhere => {}
            }
            format!("places a stone for {} {region}", game.position().to_move())
        }
        Prompt::ChooseColor(None) => "chooses a colour".to_owned(),
        Prompt::ChooseColor(Some(Alternative::AddStones)) => {
            "chooses a colour, or to add two stones".to_owned()
        }
        Prompt::ChooseColor(Some(Alternative::OfferFifths(count))) => {
            step.fifth_count = count.into();
            format!("chooses a colour, or stays Black and offers {count} fifth moves")
        }
        Prompt::DeclareOffers { most } => {
            step.max_fifths = most.into();
            format!("declares how many fifth moves Black must offer, from 1 to {most}")
        }
        Prompt::OfferFifths { count: 1 } => "offers one fifth move".to_owned(),
        Prompt::OfferFifths { count } => format!("offers {count} fifth moves"),
        Prompt::KeepFifth => "keeps one of the fifth moves".to_owned(),
    };
    pb::OpeningStep {
        instruction: format!("Seat {} {task}.", awaited.number()),
        ..step
    }
}

fn go_position(state: &GoState, is_finished: bool) -> pb::GoPosition {
    let position = state.position();
    let notation = position.rules().notation();
    // No proposal is to come in a finished game, so its last two passes open no phase.
    let scoring = state
        .scoring()
        .filter(|scoring| scoring.service_dead.is_some() || !is_finished);
    pb::GoPosition {
        moves: move_names(position.moves(), notation),
        board: position.board().rows(),
        to_move: color(position.to_move()),
        captured_by_black: position.captured_by(Color::Black),
        captured_by_white: position.captured_by(Color::White),
        ko_points: names(&position.ko_points(), notation),
        scoring_phase: scoring.map(|scoring| pb::ScoringPhase {
            dead: names(&scoring.dead, notation),
            score: state.score().map(|count| score(&count, notation)),
            proposed_by: seat(scoring.proposed_by),
            accepted_by: Seat::BOTH
                .into_iter()
                .filter(|&each| scoring.accepted[each])
                .map(seat)
                .collect(),
            resumes_left: Seat::BOTH.map(|each| state.resumes_left(each)).into(),
        }),
    }
}

fn tile_board(owner: Seat, board: &TileBoard, game: Option<&Game>) -> pb::TileBoard {
    let shape = board.tiles.shape();
    pb::TileBoard {
        seat: seat(owner),
        width: shape.width.into(),
        height: shape.height.into(),
        tiles: tiles(board.tiles.cells()),
        version: game.map_or(0, |game| game.version_for(owner)),
        score: board.score,
        combo: board.combo,
        tiles_left: board.tiles.left() as u32,
        hints_left: game.and_then(|game| game.hints_left(owner)),
        shuffles_left: game.and_then(|game| game.shuffles_left(owner)),
    }
}
