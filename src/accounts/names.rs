//! What a username, a display name and a password may be.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

const LONGEST_NAME: usize = 64;
const LONGEST_EXTERNAL_ID: usize = 256;

pub fn username(given: &str) -> Result<String> {
    let given = given.trim();
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    if !(3..=32).contains(&given.len()) || !given.bytes().all(is_allowed) {
        let rule =
            "use 3 to 32 ASCII letters, digits, `_`, `-` or `.`; `display_name` takes any script";
        return Err(Error::invalid("username", rule));
    }
    Ok(given.to_owned())
}

/// A name for people to read, in any script.
pub fn readable(field: &str, given: &str) -> Result<String> {
    let name = plain_text(field, given.trim())?;
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Error::invalid(
            field,
            format!("use 1 to {LONGEST_NAME} characters"),
        ));
    }
    Ok(name.to_owned())
}

/// `None` if none is given.
pub fn display_name(given: &str) -> Result<Option<String>> {
    let is_given = !given.trim().is_empty();
    is_given
        .then(|| readable("display_name", given))
        .transpose()
}

/// An app's own id for a person.
pub fn external_id<'a>(field: &str, given: &'a str) -> Result<&'a str> {
    if !(1..=LONGEST_EXTERNAL_ID).contains(&plain_text(field, given)?.len()) {
        let rule = format!("use 1 to {LONGEST_EXTERNAL_ID} bytes");
        return Err(Error::invalid(field, rule));
    }
    Ok(given)
}

/// Refuses what would break a line, or turn round the text that follows it.
pub fn plain_text<'a>(field: &str, text: &'a str) -> Result<&'a str> {
    let disrupts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match text.chars().find(|&c| disrupts(c)) {
        Some(c) => Err(Error::invalid(
            field,
            format!("remove the control character U+{:04X}", c as u32),
        )),
        None => Ok(text),
    }
}

pub fn new_password(field: &str, given: &str) -> Result<String> {
    if !(8..=256).contains(&given.chars().count()) {
        return Err(Error::invalid(field, "use 8 to 256 characters"));
    }
    Ok(password(given))
}

/// The same password, however the keyboard composed its characters.
pub fn password(given: &str) -> String {
    given.nfkc().collect()
}
