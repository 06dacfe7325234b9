//! Turns a file's bytes into lines of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::import_error::{Fault, ImportError, line_at};
use crate::warning::{Warning, WarningKind};

/// A text encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static Encoding);

impl Charset {
    /// By one of its labels in the WHATWG Encoding Standard, such as `gbk` or `shift_jis`.
    pub fn named(label: &str) -> Option<Charset> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Charset)
    }
}

pub struct Decoded {
    /// With `\n` for every line end, and nothing on the lines of a Markdown code fence.
    pub text: String,
    pub warning: Option<Warning>,
}

pub fn decode(bytes: &[u8], charset: Option<Charset>) -> Result<Decoded, ImportError> {
    if let Some(what) = foreign_format(bytes) {
        return Err(Fault::NotText.in_file(format!("the file is {what}")));
    }
    let (encoding, is_sure) = match (Encoding::for_bom(bytes), charset, bytes) {
        (Some((encoding, _)), ..) | (_, Some(Charset(encoding)), _) => (encoding, true),
        // Every format begins in ASCII, so a zero here stands for UTF-16's missing mark.
        (.., [0, ..]) => (UTF_16BE, false),
        (.., [_, 0, ..]) => (UTF_16LE, false),
        // Editors save UTF-8 and leave the old declaration in place.
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, true),
        _ => {
            let (named, guess) = (declared(bytes), detect(bytes));
            (named.unwrap_or(guess), named == Some(guess))
        }
    };
    let (text, _, is_damaged) = encoding.decode(bytes);
    let text = tidy(&text);
    if let Some(offset) = text.find('\0') {
        let cause = "the file holds binary data, not the text of a record";
        return Err(Fault::NotText.on_line(line_at(&text, offset), cause));
    }
    if text.trim().is_empty() {
        return Err(Fault::NoGame.in_file("the file is empty"));
    }
    let name = encoding.name();
    let doubt = match is_damaged {
        true => Some(format!("is not quite {name}, and some bytes were replaced")),
        false => (!is_sure).then(|| format!("was taken to be {name}, which is a guess")),
    };
    let advice = "if the names are wrong, give `charset`";
    Ok(Decoded {
        text,
        warning: doubt.map(|doubt| {
            let text = format!("the text encoding {doubt}: {advice}");
            WarningKind::CharsetAssumed.saying(text).with_value(name)
        }),
    })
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

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// The encoding in SGF's `CA[…]`, XML's `encoding="…"` or UGF's `Lang=…`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let marks: [&[u8]; 4] = [b"CA[", b"encoding=\"", b"encoding='", b"\nLang="];
    marks.into_iter().find_map(|mark| {
        let start = bytes.windows(mark.len()).position(|at| at == mark)? + mark.len();
        let label = bytes[start..]
            .split(|byte| b"]\"'\n".contains(byte))
            .next()?;
        Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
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
