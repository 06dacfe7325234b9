//! A game's result as files write it: in symbols, or in English, Chinese, Japanese or Korean.

use tengen_rules::Color;
use unicode_normalization::UnicodeNormalization;

use crate::draft::Draft;
use crate::record::{Ending, Reason};
use crate::text::quoted;
use crate::warning::WarningKind;

const COLORS: [(Color, &[&str]); 2] = [
    (Color::Black, &["black", "黒", "黑", "흑"]),
    (Color::White, &["white", "白", "백"]),
];
const WINS: [&str; 5] = ["win", "won", "勝", "胜", "승"];
const LOSES: [&str; 16] = [
    "forfeit",
    "時間切れ",
    "los",
    "resign",
    "out of time",
    "負",
    "负",
    "敗",
    "败",
    "패",
    "认输",
    "認輸",
    "投了",
    "기권",
    "超时",
    "超時",
];
const DRAWS: [&str; 10] = [
    "draw",
    "jigo",
    "和",
    "平局",
    "持碁",
    "ジゴ",
    "引き分け",
    "引分",
    "무승부",
    "빅",
];
const REASONS: [(Reason, &str, &[&str]); 3] = [
    (
        Reason::Resignation,
        "r",
        &[
            "res", "中押", "中盘", "中盤", "投了", "认输", "認輸", "불계", "기권",
        ],
    ),
    (
        Reason::Timeout,
        "t",
        &["time", "時間", "时间", "超时", "超時", "시간"],
    ),
    (
        Reason::Foul,
        "f",
        &["forfeit", "foul", "反則", "禁手", "犯规", "반칙"],
    ),
];

/// Gives `draft` the result in `written`, or a warning. Its komi must have been read.
pub fn read(written: &str, draft: &mut Draft) {
    let text = normalized(written);
    if is_none(&text) {
        return;
    }
    let Some((winner, how)) = outcome(&text) else {
        return draft.note(
            WarningKind::ResultAssumed
                .saying(format!("the result {} was not understood", quoted(written))),
        );
    };
    let mut ending = Ending::new(winner, winner.and(reason(&text, how)));
    let mut doubtful = None;
    if winner.is_some() && is_draw(how) {
        // Japanese title games gave a tie under their komi to White, and are recorded so.
        let has_komi = draft.go.komi.is_some_and(|komi| komi.points() > 0.0);
        let wins_ties = winner == Some(Color::White) && how.starts_with('j') && has_komi;
        ending.winner = winner.filter(|_| wins_ties);
        doubtful = Some(
            if wins_ties {
                "a tie that White wins"
            } else {
                "a draw"
            }
            .to_owned(),
        );
    } else if let (Some(winner), None, Some(amount)) = (winner, ending.reason, amount(how)) {
        // With a komi in stones, a margin in points ends in a half, and one in stones does not.
        let is_quarter = |amount: f64| (2.0 * amount).fract() == 0.5;
        let is_in_stones = how.contains('子')
            || is_quarter(amount)
            || draft.go.komi_is_in_stones && amount.fract() == 0.0;
        let points = if is_in_stones { 2.0 * amount } else { amount };
        // `185子` is the winner's whole count.
        let most = if how.contains('子') { 361.0 } else { 10_000.0 };
        ending.margin =
            Some(points).filter(|&points| points > 0.0 && points < most && !is_quarter(points));
        ending.reason = ending.margin.and(Some(Reason::Score));
        doubtful = match ending.margin {
            Some(points) => is_in_stones.then(|| format!("a win by {points} points")),
            None => Some(format!("a win for {winner}")),
        };
    }
    if let Some(reading) = doubtful {
        draft.note(WarningKind::ResultAssumed.saying(format!(
            "the result {} was read as {reading}",
            quoted(written)
        )));
    }
    draft.result = Some(ending);
}

/// Whether `written` gives a result, or says that there is none.
pub fn is_understood(written: &str) -> bool {
    let text = normalized(written);
    outcome(&text).is_some() || is_none(&text)
}

/// In lower case, with plain digits and signs.
fn normalized(written: &str) -> String {
    let text = written
        .replace('½', ".5")
        .replace('¼', ".25")
        .replace('¾', ".75");
    let text = text.nfkc().collect::<String>().to_lowercase();
    text.trim()
        .trim_start_matches('(')
        .trim_end_matches(')')
        .to_owned()
}

fn is_none(text: &str) -> bool {
    text.starts_with('?')
        || ["", "void", "unknown", "unfinished", "*"].contains(&text)
        || has_any(text, &["无胜负", "無勝負"])
}

fn is_draw(text: &str) -> bool {
    ["d", "j", "="].contains(&text) || has_any(&text.replace("withdraw", ""), &DRAWS)
}

/// The winner, or `None` in a draw, and the text that says how.
fn outcome(text: &str) -> Option<(Option<Color>, &str)> {
    if let Some((winner, how)) = by_symbol(text).or_else(|| in_words(text)) {
        return Some((Some(winner), how.trim()));
    }
    let drawn = (text == "0" || is_draw(text)).then_some(None);
    Some((by_scores(text).or(drawn)?, ""))
}

/// `b+r`, `white + 3.5`, `b wins`.
fn by_symbol(text: &str) -> Option<(Color, &str)> {
    let initials = [(Color::Black, "b"), (Color::White, "w")];
    let names = COLORS
        .iter()
        .flat_map(|&(color, names)| names.iter().map(move |&name| (color, name)));
    names.chain(initials).find_map(|(color, name)| {
        let rest = text.strip_prefix(name)?.trim_start();
        let how = rest.strip_prefix('+').or(rest.strip_prefix("wins"));
        Some((color, how.or(rest.is_empty().then_some(rest))?))
    })
}

/// The colour that stands nearest before a word for winning, or else for losing. Both may be
/// named, as in "White ran out of time, Black wins".
fn in_words(text: &str) -> Option<(Color, &str)> {
    let first_of = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let verb = first_of(&WINS).or(first_of(&LOSES))?;
    let mentions = COLORS.iter().flat_map(|&(color, names)| {
        let found = names.iter().flat_map(|name| text.match_indices(name));
        found.map(move |(start, name)| (color, start + name.len()))
    });
    let (color, end) = mentions.min_by_key(|&(_, end)| (end > verb, end.abs_diff(verb)))?;
    let winner = if has_any(text, &WINS) {
        color
    } else {
        color.other()
    };
    Some((winner, &text[end..]))
}

/// `1-0`, `0:1` or `1/2-1/2`, with Black's score first.
fn by_scores(text: &str) -> Option<Option<Color>> {
    let text = text.replace("1/2", ".5").replace(',', ".");
    let (black, white) = text
        .split_once(['-', ':', '–', '—'])
        .unwrap_or((&text, &text));
    match [black, white].map(|score| score.trim().parse::<f64>()) {
        [Ok(1.0), Ok(0.0)] => Some(Some(Color::Black)),
        [Ok(0.0), Ok(1.0)] => Some(Some(Color::White)),
        [Ok(0.5), Ok(0.5)] => Some(None),
        _ => None,
    }
}

fn reason(text: &str, how: &str) -> Option<Reason> {
    let first_word = how.split(|c: char| !c.is_alphanumeric()).next()?;
    let is_named =
        |&&(_, letter, words): &&(_, &str, &[&str])| first_word == letter || has_any(text, words);
    REASONS.iter().find(is_named).map(|&(reason, ..)| reason)
}

/// The number in `3.5`, `by 4 points`, `3目半`, `반집`, `1又1/4子` or `四分之三子`.
fn amount(how: &str) -> Option<f64> {
    let how = with_digits(how.split(['(', '>']).next()?).replace(",5", ".5");
    // The number of moves may come first, as in `245수 3집반승`.
    let how = how.rsplit(['手', '수']).next()?;
    let how = how
        .split([',', '、'])
        .next()
        .filter(|how| !has_any(how, &["move"]))?;
    let numbers = how.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers: Vec<f64> = numbers
        .filter_map(|number| number.trim_end_matches('.').parse().ok())
        .collect();
    let half = has_any(how, &["半", "반"]).then_some(0.5);
    match numbers[..] {
        [] => half,
        [whole] => Some(whole + half.unwrap_or(0.0)),
        [.., first, second] if has_any(how, &["/", "分"]) => {
            let whole: f64 = numbers[..numbers.len() - 2].iter().sum();
            Some(whole + first.min(second) / first.max(second))
        }
        _ => None,
    }
}

/// Writes the Chinese numerals up to 99 in digits.
fn with_digits(text: &str) -> String {
    let digit = |c: char| {
        "一二三四五六七八九"
            .chars()
            .position(|numeral| numeral == c)
    };
    let mut written = String::new();
    let mut chars = text
        .chars()
        .map(|c| if "两兩".contains(c) { '二' } else { c })
        .peekable();
    while let Some(c) = chars.next() {
        match (digit(c), c) {
            (Some(index), _) => written += &(index + 1).to_string(),
            (None, '十') => {
                if !written.ends_with(|c: char| c.is_ascii_digit()) {
                    written.push('1');
                }
                if chars.peek().is_none_or(|&next| digit(next).is_none()) {
                    written.push('0');
                }
            }
            _ => written.push(c),
        }
    }
    written
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
