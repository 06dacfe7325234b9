//! The headers that say whose call it is: a bearer token or an app's key, and a person to act for.

use http::header::AUTHORIZATION;
use http::{HeaderMap, HeaderName, HeaderValue};
use percent_encoding::percent_decode;

use crate::accounts::{Person, is_app_key};
use crate::error::{Error, Reason, Result};

static USER: HeaderName = HeaderName::from_static("tengen-user");
static USER_NAME: HeaderName = HeaderName::from_static("tengen-user-name");
const FIELDS: [&str; 2] = ["Tengen-User", "Tengen-User-Name"];

pub struct Credentials {
    authorization: Option<HeaderValue>,
    user: Option<HeaderValue>,
    user_name: Option<HeaderValue>,
    names_two_users: bool,
}

impl Credentials {
    pub fn of(headers: &HeaderMap) -> Credentials {
        let mut users = headers.get_all(&USER).iter();
        Credentials {
            authorization: headers.get(AUTHORIZATION).cloned(),
            user: users.next().cloned(),
            names_two_users: users.next().is_some(),
            user_name: headers.get(&USER_NAME).cloned(),
        }
    }

    pub(super) fn bearer(&self) -> Result<&str> {
        let header = self
            .authorization
            .as_ref()
            .and_then(|value| value.to_str().ok());
        match header.and_then(|header| header.trim().split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
            _ => Err(Error::new(
                Reason::Unauthenticated,
                "send `Authorization: Bearer <token>`; POST /v1/auth/guest or /v1/auth/login gives a token",
            )),
        }
    }

    /// Whether an app calls in its own name.
    pub(super) fn is_app_itself(&self) -> bool {
        self.person_header().is_none() && self.bearer().is_ok_and(is_app_key)
    }

    /// The person for whom an app acts, if it names one.
    pub(super) fn person(&self) -> Result<Option<Person>> {
        let Some(header) = self.person_header() else {
            return Ok(None);
        };
        if !self.bearer().is_ok_and(is_app_key) {
            return Err(Error::invalid(
                header,
                "this header needs an app's key as the bearer token",
            ));
        }
        let Some(user) = self.user.as_ref().filter(|_| !self.names_two_users) else {
            return Err(Error::invalid(FIELDS[0], "send this header exactly once"));
        };
        let id = str::from_utf8(user.as_bytes())
            .map_err(|_| Error::invalid(FIELDS[0], "it must be UTF-8"))?;
        let name = self
            .user_name
            .as_ref()
            .map_or(&[][..], HeaderValue::as_bytes);
        let name = percent_decode(name).decode_utf8();
        let name =
            name.map_err(|_| Error::invalid(FIELDS[1], "it must be UTF-8, percent-encoded"))?;
        Person::new(id, &name, FIELDS).map(Some)
    }

    /// For a call that is no user's. An app that sends the headers expects one person's rights, and
    /// must not get its own instead.
    pub(super) fn refuse_person(&self) -> Result<()> {
        let cause = "this header is only for a user's routes, with an app's key: leave it out here";
        self.person_header()
            .map_or(Ok(()), |header| Err(Error::invalid(header, cause)))
    }

    /// The first of the two headers that was sent.
    pub(super) fn person_header(&self) -> Option<&'static str> {
        let user = self.user.as_ref().map(|_| FIELDS[0]);
        user.or(self.user_name.as_ref().map(|_| FIELDS[1]))
    }
}
