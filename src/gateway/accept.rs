//! What a request's `Accept` and `If-None-Match` ask for.

use headers::{ETag, HeaderMapExt, IfNoneMatch};
use http::HeaderMap;
use http::header::ACCEPT;
use mime::Mime;

/// Whether the caller would rather have plain text than JSON. Many clients list both alike and
/// mean JSON, so their order counts for nothing.
pub fn prefers_text(request: &HeaderMap) -> bool {
    let lists = request.get_all(ACCEPT).iter();
    let ranges = lists.flat_map(|list| list.to_str().unwrap_or_default().split(','));
    let ranges: Vec<Mime> = ranges
        .filter_map(|range| range.trim().parse().ok())
        .collect();
    let text = rank(&ranges, &mime::TEXT_PLAIN);
    text.0 > 0.0 && text > rank(&ranges, &mime::APPLICATION_JSON)
}

/// The weight of the narrowest range that holds `kind`, and how narrow that is.
fn rank(ranges: &[Mime], kind: &Mime) -> (f32, u8) {
    let ranked = ranges.iter().filter_map(|range| {
        let narrowness = match (range.type_(), range.subtype()) {
            _ if range.essence_str() == kind.essence_str() => 3,
            (family, mime::STAR) if family == kind.type_() => 2,
            (mime::STAR, mime::STAR) => 1,
            _ => return None,
        };
        let weight = range.get_param("q").and_then(|q| q.as_str().parse().ok());
        Some((weight.unwrap_or(1.0), narrowness))
    });
    let narrowest = ranked.max_by_key(|&(_, narrowness)| narrowness);
    narrowest.unwrap_or_default()
}

/// The tags of the copies that a caller says it has.
pub struct Held(Option<IfNoneMatch>);

impl Held {
    pub fn by(request: &HeaderMap) -> Held {
        Held(request.typed_get())
    }

    pub fn has(&self, tag: &str) -> bool {
        let pair = self.0.as_ref().zip(tag.parse::<ETag>().ok());
        pair.is_some_and(|(held, tag)| !held.precondition_passes(&tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_given_only_to_those_who_prefer_it_to_json() {
        for (accept, is_text) in [
            ("text/plain", true),
            ("Text/Plain; charset=utf-8", true),
            ("text/*", true),
            ("text/plain, */*", true),
            ("application/json;q=0.5, text/plain", true),
            ("", false),
            ("*/*", false),
            ("nonsense;;,/", false),
            ("text/plain;q=0", false),
            ("text/plain;q=NaN", false),
            ("text/plain;q=0.9, */*", false),
            ("text/html, application/xml;q=0.9, */*;q=0.8", false),
            // What axios and Spring send.
            ("application/json, text/plain, */*", false),
            (
                "text/plain, application/json, application/*+json, */*",
                false,
            ),
        ] {
            let request = HeaderMap::from_iter([(ACCEPT, accept.parse().unwrap())]);
            assert_eq!(prefers_text(&request), is_text, "{accept}");
        }
    }
}
