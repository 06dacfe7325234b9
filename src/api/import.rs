//! From an uploaded file to the games that it records.

use tengen_records::{
    self as records, Charset, Fault, Hints, ImportError, Limit, Record, Warning, WarningKind,
};

use super::pb::import_games_request::Kind;
use super::{from_wire, pb};
use crate::error::{Cause, Error, Reason, Result};
use crate::lifecycle::{Act, Ending, Recorded, Rules, Start};

/// How each reason that a record can give ends a game here.
pub const ENDINGS: [(records::Reason, Ending); 7] = [
    (records::Reason::Five, Ending::Five),
    (records::Reason::Foul, Ending::Foul),
    (records::Reason::BoardFull, Ending::BoardFull),
    (records::Reason::Passes, Ending::Passes),
    (records::Reason::Resignation, Ending::Resignation),
    (records::Reason::Timeout, Ending::Timeout),
    (records::Reason::Score, Ending::Score),
];

/// The records of a file, and the warnings about them.
pub fn read(request: &pb::ImportGamesRequest) -> Result<(Vec<Recorded>, Vec<Warning>)> {
    let hints = Hints {
        game: match from_wire::choice("game", request.game)? {
            Kind::Unspecified => None,
            Kind::Gomoku => Some(records::Game::Gomoku),
            Kind::Go => Some(records::Game::Go),
        },
        variant: from_wire::variant("variant", request.variant)?,
        size: request.size.map(from_wire::small),
        charset: match request.charset.as_str() {
            "" => None,
            label => Some(Charset::named(label).ok_or_else(|| {
                Error::invalid(
                    "charset",
                    "give the name of a text encoding, such as `gbk` or `shift_jis`",
                )
            })?),
        },
    };
    let file = request.file.as_ref().map_or(&[][..], |file| &file.data);
    let import = records::import(file, hints).map_err(|error| match error {
        ImportError::TooLarge { limit, most } => Error::too_large(limit_name(limit), most),
        ImportError::Unreadable { fault, line, .. } => {
            let error = Error::new(Reason::UnreadableRecord, error).because(cause(fault));
            match line {
                Some(line) => error.with("line", line),
                None => error,
            }
        }
    })?;
    Ok((
        import.records.into_iter().map(recorded).collect(),
        import.warnings,
    ))
}

fn cause(fault: Fault) -> Cause {
    match fault {
        Fault::NotText => Cause::NotText,
        Fault::NoGame => Cause::NoGame,
        Fault::OtherGame => Cause::OtherGame,
        Fault::ImpossibleBoard => Cause::ImpossibleBoard,
        Fault::Malformed => Cause::Malformed,
    }
}

pub fn warning(warning: Warning) -> pb::ImportWarning {
    use pb::import_warning::Cause;
    let cause = match warning.kind {
        WarningKind::GameAssumed => Cause::GameAssumed,
        WarningKind::SizeAssumed => Cause::SizeAssumed,
        WarningKind::VariantAssumed => Cause::VariantAssumed,
        WarningKind::SizeKept => Cause::SizeKept,
        WarningKind::CharsetAssumed => Cause::CharsetAssumed,
        WarningKind::KomiAssumed => Cause::KomiAssumed,
        WarningKind::HandicapAssumed => Cause::HandicapAssumed,
        WarningKind::RulesAssumed => Cause::RulesAssumed,
        WarningKind::OpeningAssumed => Cause::OpeningAssumed,
        WarningKind::ResultAssumed => Cause::ResultAssumed,
        WarningKind::TurnsRepaired => Cause::TurnsRepaired,
        WarningKind::LinesJoined => Cause::LinesJoined,
        WarningKind::TextSkipped => Cause::TextSkipped,
        WarningKind::IllegalMove => Cause::IllegalMove,
        WarningKind::CutShort => Cause::CutShort,
    };
    pb::ImportWarning {
        cause: cause.into(),
        game_numbers: warning.games.iter().map(|&number| number as u32).collect(),
        line: warning.line.unwrap_or(0) as u32,
        value: warning.value.unwrap_or_default(),
    }
}

// The limits must agree, so that no file brings in a longer game than can be played.
const _: () = assert!(records::MOST_MOVES == crate::lifecycle::MOST_MOVES as usize);

/// The API's word for one of the reader's limits.
fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Bytes => "file_bytes",
        Limit::Games => "file_games",
        Limit::Moves => "moves",
        Limit::SetupStones => "setup_stones",
        Limit::Nesting => "file_nesting",
    }
}

fn recorded(record: Record) -> Recorded {
    let rules = match record.rules {
        records::Rules::Gomoku(rules) => Rules::Gomoku(rules),
        records::Rules::Go(rules) => Rules::Go(rules),
    };
    let ending = record.result.as_ref().map(|result| {
        let stated = ENDINGS
            .iter()
            .find(|(reason, _)| Some(*reason) == result.reason);
        stated.map_or(Ending::Unstated, |&(_, ending)| ending)
    });
    let acts = record.actions().into_iter().map(Act::from);
    Recorded {
        start: Start {
            rules,
            setup: record.setup,
            moves: record.moves.into_iter().take(record.given).collect(),
        },
        moves: acts.collect(),
        black_name: record.black_name,
        white_name: record.white_name,
        date: record.date,
        ending,
        winner: record.result.as_ref().and_then(|result| result.winner),
        margin: record.result.and_then(|result| result.margin),
    }
}
