//! The values of SGF's `RU` and `KM`.
//!
//! `RU` is free text. It is written as the best-known name of the rules, followed by any
//! differences from them: `Japanese, positional superko`.

use tengen_rules::go::{Ko, Komi, Scoring};
use tengen_rules::gomoku::{self, FoulRule, Opening, Variant};

use crate::draft::{Draft, GoOptions};
use crate::opening::{protocol_name, protocol_named};
use crate::record::{Game, Rules, variant_name};
use crate::text::quoted;

const RENJU_NAMES: [&str; 10] = [
    "renju",
    "rif",
    "yamaguchi",
    "soosyrv",
    "soosõrv",
    "taraguchi",
    "tarannikov",
    "sakata",
    "连珠",
    "連珠",
];

/// The words of a ruleset's name, in lower case.
struct Words(Vec<String>);

impl Words {
    fn of(name: &str) -> Words {
        let words = name.split(|c: char| !c.is_alphabetic());
        Words(words.map(str::to_lowercase).collect())
    }

    fn has(&self, names: &[&str]) -> bool {
        self.0.iter().any(|word| names.contains(&word.as_str()))
    }

    /// The value of the first option that is named.
    fn pick<T: Copy>(&self, options: &[(&[&str], T)]) -> Option<T> {
        let named = options.iter().find(|(names, _)| self.has(names));
        named.map(|&(_, value)| value)
    }
}

pub fn read(name: &str, draft: &mut Draft) {
    let words = Words::of(name);

    let variant = words.pick(&[
        (&RENJU_NAMES, Variant::Renju),
        (&["caro"], Variant::Caro),
        (&["freestyle", "free"], Variant::Freestyle),
        (&["standard"], Variant::Standard),
    ]);
    draft.variant = variant.or(gomocup_variant(name));
    draft.fouls = words.pick(&[(&["lose"], FoulRule::Lose), (&["claimed"], FoulRule::Claim)]);
    draft.go = go_options(&words, draft.go);

    if words.has(&RENJU_NAMES) || words.has(&["gomoku", "caro", "freestyle", "swap"]) {
        draft.game = Some(Game::Gomoku);
    } else if draft.go.scoring.is_some() {
        draft.game.get_or_insert(Game::Go);
    } else if draft.variant.is_none() {
        draft.note(format!(
            "the rules {} are unknown, so the usual ones were assumed",
            quoted(name)
        ));
        return;
    }
    if let Some(protocol) = protocol_named(name).filter(|&named| named != Opening::Free) {
        draft.opening.set_protocol(protocol);
    }
}

/// Match runners write the number of the rule in Gomocup's protocol.
fn gomocup_variant(name: &str) -> Option<Variant> {
    match name {
        "0" => Some(Variant::Freestyle),
        "1" => Some(Variant::Standard),
        "4" => Some(Variant::Renju),
        "8" => Some(Variant::Caro),
        _ => None,
    }
}

fn go_options(words: &Words, so_far: GoOptions) -> GoOptions {
    let with_suicide = ["nz", "zealand", "goe", "ing", "tromp"];
    GoOptions {
        scoring: words.pick(&[
            (
                &["japanese", "korean", "jp", "territory"],
                Scoring::Territory,
            ),
            (
                &["chinese", "cn", "aga", "bga", "french", "area"],
                Scoring::Area,
            ),
            (&with_suicide, Scoring::Area),
        ]),
        ko: words.pick(&[
            (&["simple"], Ko::Simple),
            (&["positional"], Ko::Positional),
            (
                &["situational", "aga", "bga", "french", "nz", "zealand"],
                Ko::Situational,
            ),
        ]),
        allow_suicide: words.has(&with_suicide)
            || words.has(&["suicide"]) && words.has(&["allowed"]),
        ..so_far
    }
}

pub fn write(rules: Rules) -> String {
    let parts = match rules {
        Rules::Gomoku(rules) => vec![
            Some(variant_name(rules.variant)),
            protocol(rules),
            match rules.fouls {
                FoulRule::Reject => None,
                FoulRule::Lose => Some("fouls lose"),
                FoulRule::Claim => Some("fouls are claimed"),
            },
        ],
        Rules::Go(rules) => vec![
            Some(match rules.scoring {
                Scoring::Area => "Chinese",
                Scoring::Territory => "Japanese",
            }),
            (rules.ko != Ko::usual(rules.scoring)).then_some(match rules.ko {
                Ko::Simple => "simple ko",
                Ko::Positional => "positional superko",
                Ko::Situational => "situational superko",
            }),
            rules.allow_suicide.then_some("suicide allowed"),
        ],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The name of a renju opening means Renju to a reader of `RU`, so other variants leave it out.
fn protocol(rules: gomoku::Rules) -> Option<&'static str> {
    let name = protocol_name(rules.opening);
    let misleads = rules.variant != Variant::Renju && Words::of(name).has(&RENJU_NAMES);
    (rules.opening != Opening::Free && !misleads).then_some(name)
}

/// Reads `6.5`, `6,5` and `6目半`; also `650`, in hundredths, and `3.25` or `325`, in the stones
/// that Chinese rules count, each worth two points.
pub fn komi(value: &str) -> Option<Komi> {
    let number = match value.split_once('目') {
        Some((points, rest)) => {
            let points: u8 = points.trim_start_matches(['黒', '黑']).parse().ok()?;
            f64::from(points) + if rest.starts_with('半') { 0.5 } else { 0.0 }
        }
        None => match value.parse::<i32>() {
            Ok(hundredths @ (..=-100 | 50 | 100..)) => f64::from(hundredths) / 100.0,
            _ => value.replace(',', ".").parse().ok()?,
        },
    };
    Komi::from_points(number).or(Komi::from_points(2.0 * number))
}
