//! Finds a file's text encoding. Files often declare none, or a wrong one.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use crate::import_error::{ImportError, line_at};

/// With this many bytes outside ASCII, the detector is more reliable than a declaration.
const AMPLE_EVIDENCE: usize = 40;
/// The detector is slow, and no wiser for reading more than this.
const MOST_EVIDENCE: usize = 16 << 10;

/// The commonest surnames and particles, and the words of the game. Korean text has some of them.
const COMMON_KOREAN: &str = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남변원나목다은는의을를가에수흑단급바둑";

pub struct Decoded {
    /// With `\n` for every line end, and nothing on the lines of a Markdown code fence.
    pub text: String,
    pub warning: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, ImportError> {
    if let Some(what) = foreign_format(bytes) {
        return Err(ImportError::whole(format!("the file is {what}")));
    }
    let (encoding, is_guess) = choose(bytes);
    let (text, _, is_damaged) = encoding.decode(bytes);
    let text = tidy(&text);
    if let Some(offset) = text.find('\0') {
        let cause = "the file holds binary data, not the text of a record";
        return Err(ImportError::at(line_at(&text, offset), cause));
    }
    if text.trim().is_empty() {
        return Err(ImportError::whole("the file is empty"));
    }
    let name = encoding.name();
    let warning = if is_damaged {
        Some(format!("some bytes are not {name} text, and were replaced"))
    } else {
        is_guess.then(|| format!("the text encoding was guessed to be {name}: check the names"))
    };
    Ok(Decoded { text, warning })
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => Some("a ZIP archive or a workbook: unpack it, or save it as CSV"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some("an Office document: save it as CSV"),
        [0x1f, 0x8b, ..] => Some("compressed with gzip: unpack it"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("in UTF-32: save it as UTF-8"),
        [0xff, b'R', b'e', b'n', b'L', b'i', b'b', ..] => Some("a RenLib library: save it as SGF"),
        _ => None,
    }
}

/// The encoding, and whether it is a guess.
fn choose(bytes: &[u8]) -> (&'static Encoding, bool) {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding, false);
    }
    if let Some(encoding) = unmarked_utf16(bytes) {
        return (encoding, false);
    }
    if is_mostly_utf8(bytes) {
        return (UTF_8, false);
    }
    let guess = detect(bytes);
    let evidence = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let is_credible = |declared: &&'static Encoding| {
        // Latin-1 is SGF's default, which programs declare whatever they write.
        let is_overruled =
            !guess.is_single_byte() && (declared.is_single_byte() || evidence >= AMPLE_EVIDENCE);
        let fits = !declared.decode_without_bom_handling(bytes).1;
        *declared == guess || declared.is_ascii_compatible() && fits && !is_overruled
    };
    match declared(bytes).filter(is_credible) {
        Some(declared) => (declared, false),
        None => (guess, true),
    }
}

/// Every format is largely ASCII, which in UTF-16 has a zero for every second byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |from| {
        bytes
            .iter()
            .skip(from)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    let is_utf16 = even.abs_diff(odd) > bytes.len() / 8 + 1;
    is_utf16.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Servers cut names and comments in the middle of a character; the rest is still UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    sound >= 4 * broken
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let first = bytes.iter().position(|byte| !byte.is_ascii());
    let rest = &bytes[first.unwrap_or(0).saturating_sub(2)..];
    let sample = &rest[..rest.len().min(MOST_EVIDENCE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == rest.len());
    let guess = detector.guess(None, Utf8Detection::Deny);

    // Often two names are all the evidence there is, which is less than the detector needs.
    let read = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(sample)
    };
    let is_kana = |c| matches!(c, 'ぁ'..='ヶ');
    let has_kana = |text: Cow<str>| text.chars().filter(|&c| is_kana(c)).count() >= 2;
    let is_unlike_korean = |text: Cow<str>| !text.contains(|c| COMMON_KOREAN.contains(c));
    if guess.is_single_byte() && read(SHIFT_JIS).is_some_and(has_kana) {
        SHIFT_JIS
    } else if guess == EUC_KR && read(EUC_KR).is_some_and(is_unlike_korean) && read(GBK).is_some() {
        GBK
    } else {
        guess
    }
}

/// The encoding in SGF's `CA[…]` or XML's `encoding="…"`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let marks: [&[u8]; 3] = [b"CA[", b"encoding=\"", b"encoding='"];
    marks.into_iter().find_map(|mark| {
        let start = bytes.windows(mark.len()).position(|at| at == mark)? + mark.len();
        let label = bytes[start..].split(|byte| b"]\"'".contains(byte)).next()?;
        Encoding::for_label(label)
    })
}

fn tidy(text: &str) -> String {
    // DOS ends a file with Ctrl-Z, C programs with NUL, and joined files keep their marks.
    let text = text
        .trim_end_matches(['\0', '\x1a'])
        .replace('\u{feff}', "");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_fence = |line: &str| {
        let language = line.trim().strip_prefix("```");
        language.is_some_and(|language| language.chars().all(char::is_alphanumeric))
    };
    let lines = text.split_inclusive('\n');
    lines
        .map(|line| if is_fence(line) { "\n" } else { line })
        .collect()
}
