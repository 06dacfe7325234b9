//! The value of SGF's `RE`.

use tengen_rules::Color;

use crate::record::{Ending, Reason};

/// Reads `B+R`, `W+3.5` and `0`, and the same in English, Japanese or Chinese words.
pub fn read(value: &str) -> Option<Ending> {
    let value = value.to_lowercase();
    let Some((winner, how)) = winner(&value) else {
        let is_draw = ["0", "d", "=", "1/2", "1/2-1/2"].contains(&value.as_str())
            || has_any(
                &value.replace("withdraw", ""),
                &["draw", "jigo", "和", "持碁"],
            );
        return is_draw.then(|| Ending::new(None, None));
    };
    let margin = how
        .parse()
        .ok()
        .filter(|&margin| margin > 0.0 && margin < 10_000.0);
    let reason = if margin.is_some() {
        Some(Reason::Score)
    } else if how == "r" || has_any(how, &["res", "中押", "中盘", "中盤"]) {
        Some(Reason::Resignation)
    } else if how == "t" || has_any(how, &["time", "時間", "时间", "超时"]) {
        Some(Reason::Timeout)
    } else {
        (how == "f" || has_any(how, &["forfeit", "foul"])).then_some(Reason::Foul)
    };
    Some(Ending {
        winner: Some(winner),
        reason,
        margin,
    })
}

/// Whether `value` says that there is no result.
pub fn is_none(value: &str) -> bool {
    let words = ["void", "unknown", "unfinished", "*"];
    value.starts_with('?') || words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// The winner, and the text that says how.
fn winner(value: &str) -> Option<(Color, &str)> {
    let sides = [
        (Color::Black, ["b", "black"], "1-0", &['黒', '黑'][..]),
        (Color::White, ["w", "white"], "0-1", &['白']),
    ];
    // The loser may be named first: "White ran out of time, Black wins".
    let victor = value.split_once(['勝', '胜']).and_then(|(before, after)| {
        let mut nearest_first = before.chars().rev().chain(after.chars());
        nearest_first.find(|c| "黒黑白".contains(*c))
    });
    sides
        .into_iter()
        .find_map(|(color, names, score, ideographs)| {
            let by_name = names.iter().find_map(|name| {
                let rest = value.strip_prefix(name)?.trim_start();
                let how = rest.strip_prefix('+').or(rest.strip_prefix("wins"));
                how.or(rest.is_empty().then_some(rest))
            });
            let in_ideographs = victor.is_some_and(|c| ideographs.contains(&c));
            let how = by_name.or((value == score).then_some(""));
            let how = how.or(in_ideographs.then_some(value))?;
            Some((color, how.trim().trim_start_matches("by ")))
        })
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

pub fn write(ending: Ending) -> String {
    let side = match ending.winner {
        Some(Color::Black) => 'B',
        Some(Color::White) => 'W',
        None => return "0".to_owned(),
    };
    match (ending.reason, ending.margin) {
        (Some(Reason::Resignation), _) => format!("{side}+R"),
        (Some(Reason::Timeout), _) => format!("{side}+T"),
        (Some(Reason::Foul), _) => format!("{side}+F"),
        (_, Some(margin)) if margin.is_finite() => format!("{side}+{}", margin.abs()),
        _ => format!("{side}+"),
    }
}
