//! Rules and time controls, with their defaults filled in.

use tengen_rules::lianliankan::Shape;
use tengen_rules::{go, gomoku};

use super::{choice, small};
use crate::api::pb;
use crate::api::pb::time_control::Kind;
use crate::error::{Error, Result};
use crate::lifecycle::{MOST_SHUFFLES, Millis, Rules, TileRules, TimeControl};

const LONGEST_SPAN: Millis = Millis(30 * 24 * 60 * 60 * 1000);
const MOST_PERIODS: u32 = 100;

/// The rules, and the time control that Lianliankan's own rules imply.
pub fn rules(rules: Option<pb::Rules>) -> Result<(Rules, Option<TimeControl>)> {
    match rules.and_then(|rules| rules.game) {
        Some(pb::rules::Game::Gomoku(rules)) => Ok((Rules::Gomoku(gomoku_rules(rules)?), None)),
        Some(pb::rules::Game::Go(rules)) => Ok((Rules::Go(go_rules(rules)?), None)),
        Some(pb::rules::Game::Lianliankan(rules)) => {
            Ok((Rules::Lianliankan(tile_rules(rules)?), tile_clock(rules)?))
        }
        None => Err(Error::invalid(
            "rules",
            r#"give `gomoku`, `go` or `lianliankan`, as in {"gomoku": {}}"#,
        )),
    }
}

pub fn variant(field: &str, number: i32) -> Result<Option<gomoku::Variant>> {
    use pb::gomoku_rules::Variant;
    Ok(match choice(field, number)? {
        Variant::Unspecified => None,
        Variant::Freestyle => Some(gomoku::Variant::Freestyle),
        Variant::Standard => Some(gomoku::Variant::Standard),
        Variant::Renju => Some(gomoku::Variant::Renju),
        Variant::Caro => Some(gomoku::Variant::Caro),
    })
}

fn gomoku_rules(given: pb::GomokuRules) -> Result<gomoku::Rules> {
    use pb::gomoku_rules::{Fouls, Opening};
    let rules = gomoku::Rules {
        variant: variant("rules.gomoku.variant", given.variant)?.unwrap_or_default(),
        size: given.size.map_or(gomoku::Rules::USUAL_SIZE, small),
        fouls: match choice("rules.gomoku.fouls", given.fouls)? {
            Fouls::Unspecified | Fouls::Reject => gomoku::FoulRule::Reject,
            Fouls::Lose => gomoku::FoulRule::Lose,
            Fouls::Claim => gomoku::FoulRule::Claim,
        },
        opening: match choice("rules.gomoku.opening", given.opening)? {
            Opening::Unspecified | Opening::Free => gomoku::Opening::Free,
            Opening::Classic => gomoku::Opening::Classic,
            Opening::Pro => gomoku::Opening::Pro,
            Opening::LongPro => gomoku::Opening::LongPro,
            Opening::Swap => gomoku::Opening::Swap,
            Opening::Swap2 => gomoku::Opening::Swap2,
            Opening::Rif => gomoku::Opening::Rif,
            Opening::Yamaguchi => gomoku::Opening::Yamaguchi,
            Opening::Soosyrv8 => gomoku::Opening::Soosyrv8,
            Opening::Taraguchi10 => gomoku::Opening::Taraguchi10,
        },
    };
    rules
        .check()
        .map_err(|cause| Error::invalid("rules.gomoku", cause))?;
    Ok(rules)
}

fn go_rules(given: pb::GoRules) -> Result<go::Rules> {
    use pb::go_rules::{HandicapBonus, Ko, Scoring};
    let scoring = match choice("rules.go.scoring", given.scoring)? {
        Scoring::Unspecified | Scoring::Area => go::Scoring::Area,
        Scoring::Territory => go::Scoring::Territory,
    };
    let handicap = small(given.handicap);
    let bad_komi = || {
        let most = go::Komi::MOST_POINTS;
        Error::invalid(
            "rules.go.komi",
            format!("give whole or half points, from -{most} to {most}"),
        )
    };
    let rules = go::Rules {
        size: given.size.map_or(go::Rules::USUAL_SIZE, small),
        scoring,
        ko: match choice("rules.go.ko", given.ko)? {
            Ko::Unspecified => go::Ko::usual(scoring),
            Ko::Positional => go::Ko::Positional,
            Ko::Situational => go::Ko::Situational,
            Ko::Simple => go::Ko::Simple,
        },
        komi: match given.komi {
            Some(points) => go::Komi::from_points(points).ok_or_else(bad_komi)?,
            None => go::Komi::usual(scoring, handicap),
        },
        handicap,
        allow_suicide: given.allow_suicide,
        handicap_bonus: match choice("rules.go.handicap_bonus", given.handicap_bonus)? {
            HandicapBonus::Unspecified | HandicapBonus::None => go::HandicapBonus::None,
            HandicapBonus::N => go::HandicapBonus::N,
            HandicapBonus::NMinusOne => go::HandicapBonus::NMinusOne,
        },
    };
    rules
        .check()
        .map_err(|cause| Error::invalid("rules.go", cause))?;
    Ok(rules)
}

fn tile_rules(given: pb::LianliankanRules) -> Result<TileRules> {
    let (width, height) = (given.width.map_or(14, small), given.height.map_or(8, small));
    let kinds = given
        .kinds
        .map(|kinds| kinds.try_into().unwrap_or(u16::MAX));
    let shape = Shape {
        width,
        height,
        kinds: kinds.unwrap_or_else(|| Shape::usual_kinds(width, height)),
        gravity: given.gravity,
        border_paths: given.border_paths.unwrap_or(true),
    };
    shape
        .check()
        .map_err(|cause| Error::invalid("rules.lianliankan", cause))?;
    if given.shuffle_limit > Some(MOST_SHUFFLES) {
        return Err(Error::too_large("shuffles", MOST_SHUFFLES));
    }
    let idle_limit = given
        .idle_limit_ms
        .map(|limit| span("rules.lianliankan.idle_limit_ms", limit, 1));
    Ok(TileRules {
        shape,
        idle_limit: idle_limit.transpose()?,
        hint_limit: given.hint_limit,
        shuffle_limit: given.shuffle_limit,
    })
}

/// A time limit that each match extends is a Fischer clock.
fn tile_clock(given: pb::LianliankanRules) -> Result<Option<TimeControl>> {
    const BONUS: &str = "rules.lianliankan.match_bonus_ms";
    match (given.time_limit_ms, given.match_bonus_ms) {
        (None, 0) => Ok(None),
        (None, _) => Err(Error::invalid(
            BONUS,
            "it adds to `time_limit_ms`, so give that too",
        )),
        (Some(limit), bonus) => Ok(Some(TimeControl::Fischer {
            initial: span("rules.lianliankan.time_limit_ms", limit, 1)?,
            increment: span(BONUS, bonus, 0)?,
        })),
    }
}

pub fn time_control(given: Option<pb::TimeControl>) -> Result<Option<TimeControl>> {
    let Some(kind) = given.and_then(|given| given.kind) else {
        return Ok(None);
    };
    Ok(Some(match kind {
        Kind::Fischer(fischer) => TimeControl::Fischer {
            initial: span("time_control.fischer.initial_ms", fischer.initial_ms, 1)?,
            increment: span("time_control.fischer.increment_ms", fischer.increment_ms, 0)?,
        },
        Kind::PerMove(per_move) => TimeControl::PerMove {
            limit: span("time_control.per_move.limit_ms", per_move.limit_ms, 1)?,
        },
        Kind::Byoyomi(pb::time_control::Byoyomi {
            main_ms,
            period_ms,
            periods,
        }) => {
            if !(1..=MOST_PERIODS).contains(&periods) {
                return Err(Error::invalid(
                    "time_control.byoyomi.periods",
                    format!("give 1 to {MOST_PERIODS}"),
                ));
            }
            let (main, period) = (
                Millis(main_ms),
                span("time_control.byoyomi.period_ms", period_ms, 1)?,
            );
            if main + period.times(periods) > LONGEST_SPAN {
                return Err(Error::invalid(
                    "time_control.byoyomi",
                    "main time and periods exceed 30 days",
                ));
            }
            TimeControl::Byoyomi {
                main,
                period,
                periods,
            }
        }
    }))
}

pub fn span(field: &str, millis: u32, least: u32) -> Result<Millis> {
    if !(least..=LONGEST_SPAN.0).contains(&millis) {
        return Err(Error::invalid(
            field,
            format!("give from {least} ms to 30 days"),
        ));
    }
    Ok(Millis(millis))
}
