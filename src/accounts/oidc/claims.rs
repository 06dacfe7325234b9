//! What an ID token must say, beyond its signature, its issuer and its times.

use serde::Deserialize;
use serde_json::Value;

use crate::accounts::names;

/// Issuers differ in the types that they give to the optional claims, so those are read loosely.
#[derive(Deserialize)]
pub struct Claims {
    pub sub: String,
    aud: Value,
    azp: Option<Value>,
    /// Keycloak's word for the kind of token.
    typ: Option<Value>,
    /// Cognito's.
    token_use: Option<Value>,
    name: Option<Value>,
    preferred_username: Option<Value>,
}

impl Claims {
    /// `header_type` is the `typ` of the token's header. One of the audiences is known to be `ours`.
    pub fn check(&self, header_type: Option<&str>, ours: &[String]) -> Result<(), &'static str> {
        let says = |claim: &Option<Value>, kind: &str| {
            text(claim).is_some_and(|said| said.eq_ignore_ascii_case(kind))
        };
        if header_type.is_some_and(is_other_kind)
            || says(&self.typ, "bearer")
            || says(&self.typ, "logout")
            || says(&self.token_use, "access")
        {
            return Err("it is another kind of token, such as an access token: send the ID token");
        }
        let is_ours = |id: &Value| ours.iter().any(|our| id == our);
        match (&self.azp, self.aud.as_array()) {
            (Some(party), _) if !is_ours(party) => {
                return Err("its `azp` is a client that is not configured here");
            }
            // Some issuers add audiences of their own to a token that is issued to us.
            (None, Some(audiences)) if !audiences.iter().all(is_ours) => {
                return Err("its `aud` names another client too, and it has no `azp`");
            }
            _ => {}
        }
        if !(1..=255).contains(&self.sub.len()) || names::plain_text("sub", &self.sub).is_err() {
            return Err("its subject is no id");
        }
        Ok(())
    }

    /// Many issuers put an email address where a person has given no name.
    pub fn public_name(&self) -> Option<String> {
        let given = [&self.name, &self.preferred_username].into_iter();
        given
            .filter_map(text)
            .filter(|name| !has_email_address(name))
            .find_map(|name| names::display_name(name).ok()?)
    }
}

fn text(claim: &Option<Value>) -> Option<&str> {
    claim.as_ref()?.as_str()
}

/// An ID token's type is `JWT`, or none. Other kinds have types such as `at+jwt` (RFC 8725, 3.11).
fn is_other_kind(header_type: &str) -> bool {
    let lower = header_type.to_ascii_lowercase();
    let kind = lower
        .trim_start_matches("application/")
        .strip_suffix("+jwt");
    kind.is_some_and(|kind| !["id", "id_token", "id-token"].contains(&kind))
}

fn has_email_address(name: &str) -> bool {
    let mut parts = name
        .split_whitespace()
        .filter_map(|word| word.rsplit_once('@'));
    parts.any(|(person, host)| !person.is_empty() && !host.is_empty())
}
