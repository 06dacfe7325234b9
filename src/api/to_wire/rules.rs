//! Rules and time controls.

use tengen_rules::{go, gomoku};

use crate::api::pb;
use crate::api::pb::time_control::{Byoyomi, Fischer, Kind, PerMove};
use crate::lifecycle::{Rules, TileRules, TimeControl};

pub fn rules(rules: &Rules, control: Option<TimeControl>) -> pb::Rules {
    let game = match rules {
        Rules::Gomoku(rules) => pb::rules::Game::Gomoku(gomoku_rules(rules)),
        Rules::Go(rules) => pb::rules::Game::Go(go_rules(rules)),
        Rules::Lianliankan(rules) => pb::rules::Game::Lianliankan(tile_rules(rules, control)),
    };
    pb::Rules { game: Some(game) }
}

/// `None` in Lianliankan, which shows its clock in its rules.
pub fn time_control(rules: &Rules, control: Option<TimeControl>) -> Option<pb::TimeControl> {
    let kind = match control.filter(|_| rules.tiles().is_none())? {
        TimeControl::Fischer { initial, increment } => Kind::Fischer(Fischer {
            initial_ms: initial.0,
            increment_ms: increment.0,
        }),
        TimeControl::Byoyomi {
            main,
            period,
            periods,
        } => Kind::Byoyomi(Byoyomi {
            main_ms: main.0,
            period_ms: period.0,
            periods,
        }),
        TimeControl::PerMove { limit } => Kind::PerMove(PerMove { limit_ms: limit.0 }),
    };
    Some(pb::TimeControl { kind: Some(kind) })
}

pub fn variant(variant: gomoku::Variant) -> i32 {
    use pb::gomoku_rules::Variant;
    match variant {
        gomoku::Variant::Freestyle => Variant::Freestyle,
        gomoku::Variant::Standard => Variant::Standard,
        gomoku::Variant::Renju => Variant::Renju,
        gomoku::Variant::Caro | gomoku::Variant::ExactCaro => Variant::Caro,
    }
    .into()
}

pub fn scoring(scoring: go::Scoring) -> i32 {
    use pb::go_rules::Scoring;
    match scoring {
        go::Scoring::Area => Scoring::Area,
        go::Scoring::Territory => Scoring::Territory,
    }
    .into()
}

pub fn ko(ko: go::Ko) -> i32 {
    use pb::go_rules::Ko;
    match ko {
        go::Ko::Positional => Ko::Positional,
        go::Ko::Situational => Ko::Situational,
        go::Ko::Simple => Ko::Simple,
    }
    .into()
}

fn gomoku_rules(rules: &gomoku::Rules) -> pb::GomokuRules {
    use pb::gomoku_rules::{Fouls, Opening};
    let fouls = match rules.fouls {
        gomoku::FoulRule::Reject => Fouls::Reject,
        gomoku::FoulRule::Lose => Fouls::Lose,
        gomoku::FoulRule::Claim => Fouls::Claim,
    };
    let opening = match rules.opening {
        gomoku::Opening::Free => Opening::Free,
        gomoku::Opening::Classic => Opening::Classic,
        gomoku::Opening::Pro => Opening::Pro,
        gomoku::Opening::LongPro => Opening::LongPro,
        gomoku::Opening::Swap => Opening::Swap,
        gomoku::Opening::Swap2 => Opening::Swap2,
        gomoku::Opening::Rif => Opening::Rif,
        gomoku::Opening::Yamaguchi => Opening::Yamaguchi,
        gomoku::Opening::Soosyrv8 => Opening::Soosyrv8,
        gomoku::Opening::Taraguchi10 => Opening::Taraguchi10,
    };
    pb::GomokuRules {
        variant: variant(rules.variant),
        size: Some(rules.size.into()),
        fouls: fouls.into(),
        opening: opening.into(),
    }
}

fn go_rules(rules: &go::Rules) -> pb::GoRules {
    use pb::go_rules::HandicapBonus;
    let handicap_bonus = match rules.handicap_bonus {
        go::HandicapBonus::None => HandicapBonus::None,
        go::HandicapBonus::N => HandicapBonus::N,
        go::HandicapBonus::NMinusOne => HandicapBonus::NMinusOne,
    };
    pb::GoRules {
        size: Some(rules.size.into()),
        scoring: scoring(rules.scoring),
        ko: ko(rules.ko),
        komi: Some(rules.komi.points()),
        handicap: rules.handicap.into(),
        allow_suicide: rules.allow_suicide,
        handicap_bonus: handicap_bonus.into(),
    }
}

fn tile_rules(rules: &TileRules, control: Option<TimeControl>) -> pb::LianliankanRules {
    let (time_limit_ms, match_bonus_ms) = match control {
        Some(TimeControl::Fischer { initial, increment }) => (Some(initial.0), increment.0),
        _ => (None, 0),
    };
    pb::LianliankanRules {
        width: Some(rules.shape.width.into()),
        height: Some(rules.shape.height.into()),
        kinds: Some(rules.shape.kinds.into()),
        gravity: rules.shape.gravity,
        border_paths: Some(rules.shape.border_paths),
        time_limit_ms,
        match_bonus_ms,
        idle_limit_ms: rules.idle_limit.map(|limit| limit.0),
        hint_limit: rules.hint_limit,
        shuffle_limit: rules.shuffle_limit,
    }
}
