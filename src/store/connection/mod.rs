//! Reaching PostgreSQL: where it is, a connection on which no wait is endless, and the pool.

mod health;
mod link;
mod location;
mod pool;
mod tls;
mod tunnel;
mod url;

pub use self::health::Health;
pub use self::link::Link;
pub use self::location::{Location, Route};
pub use self::pool::{Pool, Pooled};

/// Whether the database gave an SQLSTATE that begins with one of `classes`.
pub fn is_of_class(error: &sqlx::Error, classes: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|cause| cause.code());
    code.is_some_and(|code| classes.iter().any(|class| code.starts_with(class)))
}

/// Whether connecting may work a moment later: the server is not there yet, is starting, is full,
/// or has yet to be promoted. A wrong password or certificate is not such a failure.
pub fn is_transient(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::Io(_)) || is_of_class(error, &["57P", "53300"])
}

fn timed_out(cause: &'static str) -> sqlx::Error {
    std::io::Error::new(std::io::ErrorKind::TimedOut, cause).into()
}
