//! Chooses the rules under which to read a draft, where its file leaves a choice.

use tengen_rules::go::{self, Ko, Komi};
use tengen_rules::gomoku::{self, FoulRule, Variant};
use tengen_rules::{Color, Setup};

use super::hints::Hints;
use super::protocol;
use super::replay::{Replay, replay};
use super::turns;
use crate::draft::Draft;
use crate::import_error::{Fault, ImportError};
use crate::record::{Ending, Game, Reason, Record, Rules};
use crate::warning::{Warning, WarningKind};

/// The sizes in common use, then the largest.
const GOMOKU_SIZES: [u8; 4] = [
    gomoku::Rules::USUAL_SIZE,
    19,
    20,
    *gomoku::Rules::SIZES.end(),
];

/// Makes a record of a draft, with the warnings about it.
pub fn to_record(mut draft: Draft, hints: Hints) -> Result<(Record, Vec<Warning>), ImportError> {
    apply(hints, &mut draft);
    if let (None, Some(refusal)) = (draft.game, draft.refusal.take()) {
        return Err(refusal);
    }
    let (mut draft, rules, replay) = choose(&draft)?;
    let mut notes = assumptions(&draft, rules);
    notes.append(&mut draft.notes);
    notes.extend(replay.cut_short);
    let result = result(draft.result, replay.ending, rules, &mut notes);
    let mut record = Record {
        setup: replay.setup,
        black_name: draft.black_name,
        white_name: draft.white_name,
        date: draft.date,
        result,
        ..Record::new(rules, replay.moves)
    };
    notes.extend(protocol::adopt(draft.opening, &mut record).err());
    Ok((record, notes))
}

fn apply(hints: Hints, draft: &mut Draft) {
    let implied = hints.variant.map(|_| Game::Gomoku);
    draft.game = hints.game.or(implied).or(draft.game);
    draft.variant = hints.variant.or(draft.variant);
    if let (Some(written), Some(hinted)) = (draft.size, hints.size)
        && written != hinted
    {
        draft.note(
            WarningKind::SizeKept
                .saying(format!(
                    "the file's own size, {written}, was kept in place of {hinted}"
                ))
                .with_value(written),
        );
    }
    draft.size = draft.size.or(hints.size);
}

/// The first reading under which every move is legal, with the draft as that reading has mended it.
/// Failing that, the one that gets furthest among those of the likeliest game.
fn choose(written: &Draft) -> Result<(Draft, Rules, Replay), ImportError> {
    let likeliest = written.game.unwrap_or(written.usual_game);
    let games = match (written.game, written.usual_game) {
        (Some(game), _) => vec![game],
        (None, Game::Go) => vec![Game::Go, Game::Gomoku],
        (None, Game::Gomoku) => vec![Game::Gomoku, Game::Go],
    };
    let mut best: Option<(Draft, Rules, Replay)> = None;
    let mut first_fault = None;
    let stones = |draft: &Draft, replay: &Replay| {
        draft.stones.len()
            + replay
                .moves
                .iter()
                .filter_map(|played| played.point())
                .count()
    };
    for game in games {
        // Mending the turns is worth it only if that keeps more stones.
        let mended = turns::alternate(written, game)?;
        for draft in [written].into_iter().chain(&mended) {
            let readings = match game {
                Game::Gomoku => gomoku_readings(draft),
                Game::Go => go_readings(draft),
            };
            for rules in readings {
                match replay(rules, setup(draft, rules), &draft.moves) {
                    Ok(replay)
                        if replay.cut_short.is_none() && is_plausible(draft, rules, &replay) =>
                    {
                        return Ok((draft.clone(), rules, replay));
                    }
                    Ok(replay) => {
                        let most = best
                            .as_ref()
                            .map(|(draft, _, replay)| stones(draft, replay));
                        if game == likeliest && Some(stones(draft, &replay)) > most {
                            best = Some((draft.clone(), rules, replay));
                        }
                    }
                    Err(fault) => first_fault = first_fault.or(Some(fault)),
                }
            }
        }
    }
    best.ok_or_else(|| {
        Fault::ImpossibleBoard.on_line(written.line, first_fault.unwrap_or_default())
    })
}

/// Go allows nearly any series of points, so a flawed Gomoku game would often pass for one. It is
/// taken for Go only if it makes one move twice, as captures and passes let it.
fn is_plausible(draft: &Draft, rules: Rules, replay: &Replay) -> bool {
    let is_second_guess = draft.game.is_none() && draft.usual_game == Game::Gomoku;
    let repeats = |(ply, played)| replay.moves[..ply].contains(played);
    rules.game() == Game::Gomoku || !is_second_guess || replay.moves.iter().enumerate().any(repeats)
}

/// What the file states, or else each of `options`.
fn stated_or<T>(stated: Option<T>, options: impl IntoIterator<Item = T>) -> Vec<T> {
    stated.map_or_else(|| options.into_iter().collect(), |value| vec![value])
}

fn gomoku_readings(draft: &Draft) -> Vec<Rules> {
    let others = Variant::ALL
        .into_iter()
        .filter(|&other| other != draft.usual_variant);
    let variants = stated_or(
        draft.variant,
        [draft.usual_variant].into_iter().chain(others),
    );
    let mut readings = Vec::new();
    for size in stated_or(draft.size, GOMOKU_SIZES) {
        for &variant in &variants {
            let foul_rules = match variant {
                Variant::Renju => &[FoulRule::Reject, FoulRule::Lose, FoulRule::Claim][..],
                _ => &[FoulRule::Reject],
            };
            for fouls in stated_or(draft.fouls, foul_rules.iter().copied()) {
                let rules = gomoku::Rules::new(variant, size);
                readings.push(Rules::Gomoku(gomoku::Rules { fouls, ..rules }));
            }
        }
    }
    readings
}

fn go_readings(draft: &Draft) -> Vec<Rules> {
    let size = draft.size.unwrap_or(go::Rules::USUAL_SIZE);
    let scoring = draft.go.scoring.unwrap_or_default();
    let komi = draft.go.komi;
    // A handicap beyond the fixed points lives on as setup stones.
    let fits = draft.go.handicap <= go::most_handicap(size) || draft.stones.is_empty();
    let handicap = if fits { draft.go.handicap } else { 0 };
    let rules = |ko| go::Rules {
        size,
        scoring,
        ko,
        komi: komi.unwrap_or(Komi::usual(scoring, draft.go.handicap)),
        handicap,
        allow_suicide: draft.go.allow_suicide,
        handicap_bonus: match handicap {
            0 => go::HandicapBonus::None,
            _ => draft.go.handicap_bonus,
        },
    };
    let mut kos = vec![first_ko(draft), Ko::Simple];
    kos.dedup();
    kos.into_iter().map(rules).map(Rules::Go).collect()
}

fn first_ko(draft: &Draft) -> Ko {
    let usual = Ko::usual(draft.go.scoring.unwrap_or_default());
    draft.go.ko.unwrap_or(usual)
}

fn setup(draft: &Draft, rules: Rules) -> Setup {
    let stones = |color| {
        let stones = draft.stones.iter().filter(|stone| stone.1 == color);
        stones.map(|stone| stone.0).collect()
    };
    let fixed = match rules {
        Rules::Go(rules) => go::handicap_points(rules.size, rules.handicap),
        Rules::Gomoku(_) => Vec::new(),
    };
    let usual = if fixed.is_empty() {
        Color::Black
    } else {
        Color::White
    };
    let first_mover = draft.moves.first().and_then(|written| written.color);
    let setup = Setup {
        black: stones(Color::Black),
        white: stones(Color::White),
        to_move: first_mover.or(draft.to_move).unwrap_or(usual),
    };
    let is_implied = !fixed.is_empty()
        && setup.to_move == Color::White
        && draft.stones.len() == fixed.len()
        && fixed.iter().all(|point| setup.black.contains(point));
    if is_implied || !fixed.is_empty() && !setup.has_stones() {
        Setup::default()
    } else {
        setup
    }
}

fn assumptions(draft: &Draft, rules: Rules) -> Vec<Warning> {
    let mut notes = Vec::new();
    let mut assume = |is_open: bool, kind: WarningKind, what: &str, value: String| {
        if is_open {
            let advice = format!("give `{what}` if that is wrong");
            let text =
                format!("the file does not settle its {what}, so {value} was assumed: {advice}");
            notes.push(kind.saying(text).with_value(value.to_uppercase()));
        }
    };
    assume(
        draft.game.is_none(),
        WarningKind::GameAssumed,
        "game",
        format!("{:?}", rules.game()),
    );
    assume(
        draft.size.is_none(),
        WarningKind::SizeAssumed,
        "size",
        rules.size().to_string(),
    );
    match rules {
        Rules::Gomoku(rules) => {
            assume(
                draft.variant.is_none(),
                WarningKind::VariantAssumed,
                "variant",
                format!("{:?}", rules.variant),
            );
            let fouls = match rules.fouls {
                _ if draft.fouls.is_some() => None,
                FoulRule::Reject => None,
                FoulRule::Lose => Some("the last move is a foul, so fouls were taken to lose"),
                FoulRule::Claim => Some("play goes on after a foul, which was taken as unclaimed"),
            };
            notes.extend(fouls.map(|text| WarningKind::RulesAssumed.saying(text)));
        }
        Rules::Go(rules) => {
            if draft.go.komi.is_none() {
                let komi = rules.komi.points();
                notes.push(
                    WarningKind::KomiAssumed
                        .saying(format!("the file gives no komi, so {komi} was assumed")),
                );
            }
            if rules.handicap != draft.go.handicap && !draft.go.handicap_bonus.is_none() {
                let stones = draft.go.handicap;
                notes.push(WarningKind::HandicapAssumed.saying(format!("{stones} stones are too many for a handicap, so they are a setup and White has no bonus for them")));
            }
            if rules.ko != first_ko(draft) {
                notes.push(
                    WarningKind::RulesAssumed
                        .saying("the game repeats a position, so simple ko was assumed"),
                );
            }
        }
    }
    notes
}

/// The board's verdict if it has one, else the file's, less what these rules cannot produce.
fn result(
    written: Option<Ending>,
    on_board: Option<Ending>,
    rules: Rules,
    notes: &mut Vec<Warning>,
) -> Option<Ending> {
    if let Some(on_board) = on_board {
        if written.is_some_and(|written| written.winner != on_board.winner) {
            notes.push(
                WarningKind::ResultAssumed
                    .saying("the file's result contradicts the board, whose result was kept"),
            );
        }
        return Some(on_board);
    }
    written.map(|written| {
        let is_possible = match (written.reason, rules) {
            (Some(Reason::Foul), Rules::Gomoku(rules)) => {
                rules.variant == Variant::Renju && written.winner == Some(Color::White)
            }
            (Some(Reason::Foul), Rules::Go(_)) | (Some(Reason::Score), Rules::Gomoku(_)) => false,
            _ => true,
        };
        if is_possible {
            written
        } else {
            Ending::new(written.winner, None)
        }
    })
}
