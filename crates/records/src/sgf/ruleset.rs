//! The value of SGF's `RU`.
//!
//! `RU` is free text. It is written as the best-known name of the rules, followed by any
//! differences from them: `Japanese, positional superko`.

use tengen_rules::go::{self, HandicapBonus, Ko, Scoring};
use tengen_rules::gomoku::{self, FoulRule, Opening, Variant};

use crate::draft::{Draft, GoOptions};
use crate::opening::{protocol_name, protocol_named};
use crate::record::{Game, Rules, variant_name};
use crate::text::quoted;
use crate::warning::WarningKind;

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

const CHINESE_NAMES: [&str; 8] = [
    "chinese", "china", "cn", "chn", "中国", "中國", "数子", "중국",
];
const JAPANESE_NAMES: [&str; 12] = [
    "japanese", "japan", "jp", "jpn", "korean", "korea", "日本", "韩国", "韓国", "数目", "한국",
    "일본",
];
const AGA_NAMES: [&str; 3] = ["aga", "bga", "french"];
const ING_NAMES: [&str; 4] = ["goe", "ing", "应氏", "應氏"];

/// KataGo's options, in the words that an export uses.
const KATAGO_OPTIONS: [(&str, &str); 7] = [
    ("ko", " "),
    ("score", " "),
    ("tax", " "),
    ("sui1", " suicide allowed "),
    ("sui0", " "),
    ("whbn-1", " handicap bonus n minus one "),
    ("whbn", " handicap bonus n "),
];

/// The words of a ruleset's name, in lower case.
struct Words(Vec<String>);

impl Words {
    /// KataGo runs its words together, as in `koSIMPLEscoreAREAtaxNONEsui1whbN-1`.
    fn of(name: &str) -> Words {
        let mut name = name.to_lowercase();
        if name.starts_with("ko") && name.contains("score") {
            for (option, words) in KATAGO_OPTIONS {
                name = name.replace(option, words);
            }
        }
        let words = name.split(|c: char| !c.is_alphabetic());
        Words(words.map(str::to_owned).collect())
    }

    /// Chinese, Japanese and Korean names may be part of a longer word.
    fn has(&self, names: &[&str]) -> bool {
        let matches =
            |word: &str, name: &str| word == name || !name.is_ascii() && word.contains(name);
        self.0
            .iter()
            .any(|word| names.iter().any(|name| matches(word, name)))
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
        draft.note(WarningKind::RulesAssumed.saying(format!(
            "the rules {} are unknown, so the usual ones were assumed",
            quoted(name)
        )));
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
    let allows_suicide = words.has(&["nz", "zealand", "tromp"]) || words.has(&ING_NAMES);
    let scoring = words.pick(&[
        (&JAPANESE_NAMES, Scoring::Territory),
        (&["territory"], Scoring::Territory),
        (&CHINESE_NAMES, Scoring::Area),
        (&AGA_NAMES, Scoring::Area),
        (&["area"], Scoring::Area),
    ]);
    let bonus = match words.has(&["bonus"]) {
        true => words.pick(&[
            (&["minus"], HandicapBonus::NMinusOne),
            (&["n"], HandicapBonus::N),
        ]),
        false => words.pick(&[
            (&CHINESE_NAMES, HandicapBonus::N),
            (&ING_NAMES, HandicapBonus::N),
            (&AGA_NAMES, HandicapBonus::NMinusOne),
        ]),
    };
    GoOptions {
        scoring: scoring.or(allows_suicide.then_some(Scoring::Area)),
        handicap_bonus: bonus.unwrap_or_default(),
        ko: words.pick(&[
            (&["simple"], Ko::Simple),
            (&["positional"], Ko::Positional),
            (&["situational", "nz", "zealand"], Ko::Situational),
            (&AGA_NAMES, Ko::Situational),
        ]),
        allow_suicide: allows_suicide || words.has(&["suicide"]) && words.has(&["allowed"]),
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
            handicap_bonus(rules),
        ],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The bonus, if there is a handicap and the name of the rules implies another.
fn handicap_bonus(rules: go::Rules) -> Option<&'static str> {
    match (rules.handicap_bonus, rules.scoring) {
        _ if rules.handicap == 0 => None,
        (HandicapBonus::N, Scoring::Area) | (HandicapBonus::None, Scoring::Territory) => None,
        (HandicapBonus::None, _) => Some("no handicap bonus"),
        (HandicapBonus::N, _) => Some("handicap bonus N"),
        (HandicapBonus::NMinusOne, _) => Some("handicap bonus N minus one"),
    }
}

/// The name of a renju opening means Renju to a reader of `RU`, so other variants leave it out.
fn protocol(rules: gomoku::Rules) -> Option<&'static str> {
    let name = protocol_name(rules.opening);
    let misleads = rules.variant != Variant::Renju && Words::of(name).has(&RENJU_NAMES);
    (rules.opening != Opening::Free && !misleads).then_some(name)
}
