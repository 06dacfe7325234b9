//! The one error of the service, and the statuses that its reasons map to.

mod cause;

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::lifecycle::{Refusal, StartError};
use tengen_rules::lianliankan::Mismatch;
use tengen_rules::{NotationError, go, gomoku};

pub use cause::Cause;

pub type Result<T, E = Error> = std::result::Result<T, E>;

macro_rules! reasons {
    ($($variant:ident = $name:literal, $code:ident;)*) => {
        /// What went wrong, in a word that programs can rely on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($variant,)*
        }

        impl Reason {
            pub const ALL: &[Reason] = &[$(Reason::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Reason::$variant => $name,)*
                }
            }

            pub fn code(self) -> Code {
                match self {
                    $(Reason::$variant => Code::$code,)*
                }
            }
        }
    };
}

reasons! {
    InvalidArgument = "INVALID_ARGUMENT", InvalidArgument;
    PointOffBoard = "POINT_OFF_BOARD", InvalidArgument;
    PointOccupied = "POINT_OCCUPIED", FailedPrecondition;
    ForbiddenMove = "FORBIDDEN_MOVE", FailedPrecondition;
    OpeningViolation = "OPENING_VIOLATION", FailedPrecondition;
    Ko = "KO", FailedPrecondition;
    Superko = "SUPERKO", FailedPrecondition;
    Suicide = "SUICIDE", FailedPrecondition;
    TilesDiffer = "TILES_DIFFER", FailedPrecondition;
    NoPath = "NO_PATH", FailedPrecondition;
    NoFoul = "NO_FOUL", FailedPrecondition;
    NotYourTurn = "NOT_YOUR_TURN", FailedPrecondition;
    NotAllowed = "NOT_ALLOWED", FailedPrecondition;
    GameOver = "GAME_OVER", FailedPrecondition;
    NothingToUndo = "NOTHING_TO_UNDO", FailedPrecondition;
    SeatTaken = "SEAT_TAKEN", FailedPrecondition;
    LastAdmin = "LAST_ADMIN", FailedPrecondition;
    CursorExpired = "CURSOR_EXPIRED", FailedPrecondition;
    UnreadableRecord = "UNREADABLE_RECORD", InvalidArgument;
    UnsupportedFormat = "UNSUPPORTED_FORMAT", InvalidArgument;
    RequestIdReused = "REQUEST_ID_REUSED", InvalidArgument;
    TooLarge = "TOO_LARGE", InvalidArgument;
    Unauthenticated = "UNAUTHENTICATED", Unauthenticated;
    PermissionDenied = "PERMISSION_DENIED", PermissionDenied;
    NotFound = "NOT_FOUND", NotFound;
    VersionConflict = "VERSION_CONFLICT", Aborted;
    UsernameTaken = "USERNAME_TAKEN", AlreadyExists;
    RateLimited = "RATE_LIMITED", ResourceExhausted;
    QuotaExceeded = "QUOTA_EXCEEDED", ResourceExhausted;
    Internal = "INTERNAL", Internal;
    Unavailable = "UNAVAILABLE", Unavailable;
    EngineFailed = "ENGINE_FAILED", Unavailable;
    DeadlineExceeded = "DEADLINE_EXCEEDED", DeadlineExceeded;
}

/// A refusal or a failure, holding only what its caller may be told.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub reason: Reason,
    detail: String,
    metadata: Vec<(&'static str, String)>,
    retry_after: Option<Duration>,
}

impl Error {
    pub fn new(reason: Reason, detail: impl Display) -> Error {
        Error {
            reason,
            detail: detail.to_string(),
            metadata: Vec::new(),
            retry_after: None,
        }
    }

    /// A fault in one field of a request.
    pub fn invalid(field: &str, cause: impl Display) -> Error {
        Error::new(Reason::InvalidArgument, cause).in_field(field)
    }

    pub fn not_allowed(cause: Cause, detail: impl Display) -> Error {
        Error::new(Reason::NotAllowed, detail).because(cause)
    }

    pub fn denied(cause: Cause, detail: impl Display) -> Error {
        Error::new(Reason::PermissionDenied, detail).because(cause)
    }

    pub fn too_large(limit: &'static str, most: impl Display) -> Error {
        let error = Error::new(
            Reason::TooLarge,
            format!("over the limit `{limit}`, which is {most}"),
        );
        error.with("limit", limit).with("max", most)
    }

    pub fn not_found(what: &str) -> Error {
        Error::new(
            Reason::NotFound,
            format!("there is no such {what}, or it is not yours to see"),
        )
    }

    pub fn session_ended() -> Error {
        Error::new(
            Reason::Unauthenticated,
            "this session has ended: sign in again",
        )
    }

    pub fn request_id_reused() -> Error {
        let detail = "this `request_id` was used for another request: give each request a new one";
        Error::new(Reason::RequestIdReused, detail)
    }

    pub fn unavailable(cause: &str) -> Error {
        let detail = format!("{cause}: try again, with the same `request_id` if there was one");
        Error::new(Reason::Unavailable, detail).retry_after(Duration::from_secs(1))
    }

    /// The error of ours that caused somebody else's, if one did.
    pub fn within(outer: &(dyn std::error::Error + 'static)) -> Option<Error> {
        let mut chain = std::iter::successors(Some(outer), |error| error.source());
        chain.find_map(|error| error.downcast_ref()).cloned()
    }

    /// Logs `cause` in the current request's span, and keeps it from the caller.
    pub fn internal(cause: impl Display) -> Error {
        tracing::error!(%cause, "internal error");
        let detail =
            "the service failed: its log has the cause, under this answer's `x-request-id`";
        Error::new(Reason::Internal, detail)
    }

    pub fn with(mut self, key: &'static str, value: impl Display) -> Error {
        self.metadata.push((key, value.to_string()));
        self
    }

    pub fn because(self, cause: Cause) -> Error {
        self.with("cause", cause.name())
    }

    /// How long to wait, if waiting helps.
    pub fn retry_delay(&self) -> Option<Duration> {
        self.retry_after
    }

    pub fn in_field(mut self, field: &str) -> Error {
        self.detail = format!("`{field}`: {}", self.detail);
        self.with("field", field)
    }

    /// Marks the error as that of one of a request's `moves`.
    pub fn at_move(mut self, index: usize) -> Error {
        self.detail = format!("`moves[{index}]`: {}", self.detail);
        self.with("move_index", index)
    }

    pub fn retry_after(mut self, wait: Duration) -> Error {
        self.retry_after = Some(wait);
        self
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        let metadata = error
            .metadata
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value));
        let metadata: HashMap<_, _> = metadata.collect();
        let mut details = ErrorDetails::with_error_info(error.reason.name(), "tengen", metadata);
        if error.retry_after.is_some() {
            details.set_retry_info(error.retry_after);
        }
        Status::with_error_details(error.reason.code(), error.detail, details)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Error {
        if error.is_cancelled() {
            return Error::unavailable("this replica is stopping");
        }
        Error::internal(error)
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        match error {
            NotationError::Unreadable { .. } => Error::new(Reason::InvalidArgument, error),
            NotationError::OffBoard { .. } => Error::new(Reason::PointOffBoard, error),
        }
    }
}

impl From<StartError> for Error {
    fn from(error: StartError) -> Error {
        match error {
            StartError::Setup(cause) => Error::invalid("setup", cause),
            StartError::Unsuited(cause) => Error::new(Reason::InvalidArgument, cause),
            StartError::Unratable(cause) => {
                Error::new(Reason::InvalidArgument, cause).with("field", "rated")
            }
            StartError::Move { index, refusal } => Error::from(refusal).at_move(index),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        let error = Error::new(reason_for(refusal), refusal);
        if let Some(cause) = Cause::of(refusal) {
            return error.because(cause);
        }
        match refusal {
            Refusal::Stale { current } => error.with("current_version", current),
            Refusal::TooMany { limit, most } => error.with("limit", limit).with("max", most),
            Refusal::Gomoku(gomoku::Illegal::Forbidden(foul)) => error.with(
                "foul",
                match foul {
                    gomoku::Foul::Overline => "OVERLINE",
                    gomoku::Foul::DoubleFour => "DOUBLE_FOUR",
                    gomoku::Foul::DoubleThree => "DOUBLE_THREE",
                },
            ),
            _ => error,
        }
    }
}

fn reason_for(refusal: Refusal) -> Reason {
    use gomoku::Illegal as Gomoku;
    match refusal {
        Refusal::GameOver | Refusal::Gomoku(Gomoku::GameOver) => Reason::GameOver,
        Refusal::NotStarted | Refusal::NotYourTurn => Reason::NotYourTurn,
        Refusal::NotAPlayer => Reason::PermissionDenied,
        Refusal::SeatTaken => Reason::SeatTaken,
        Refusal::Stale { .. } | Refusal::OutdatedProposal => Reason::VersionConflict,
        Refusal::NothingToUndo => Reason::NothingToUndo,
        Refusal::NoFoul => Reason::NoFoul,
        Refusal::NoSuchOffer => Reason::NotFound,
        Refusal::NotAllowed(..) => Reason::NotAllowed,
        Refusal::TooMany { .. } => Reason::TooLarge,
        Refusal::WrongKind(_)
        | Refusal::Gomoku(Gomoku::NoPassing)
        | Refusal::Dead(_)
        | Refusal::Tiles(Mismatch::SameCell | Mismatch::Empty) => Reason::InvalidArgument,
        Refusal::Gomoku(Gomoku::OffBoard)
        | Refusal::Go(go::Illegal::OffBoard)
        | Refusal::Tiles(Mismatch::OffBoard) => Reason::PointOffBoard,
        Refusal::Gomoku(Gomoku::Occupied) | Refusal::Go(go::Illegal::Occupied) => {
            Reason::PointOccupied
        }
        Refusal::Gomoku(Gomoku::Forbidden(_)) => Reason::ForbiddenMove,
        Refusal::Gomoku(
            Gomoku::EarlyPass
            | Gomoku::OutsideRegion(_)
            | Gomoku::OutOfStep(_)
            | Gomoku::DeclaredCount(_)
            | Gomoku::OfferedCount(_)
            | Gomoku::EquivalentOffers(..)
            | Gomoku::NotOffered,
        ) => Reason::OpeningViolation,
        Refusal::Go(go::Illegal::Suicide) => Reason::Suicide,
        Refusal::Go(go::Illegal::Ko) => Reason::Ko,
        Refusal::Go(go::Illegal::Superko) => Reason::Superko,
        Refusal::Tiles(Mismatch::TilesDiffer) => Reason::TilesDiffer,
        Refusal::Tiles(Mismatch::NoPath) => Reason::NoPath,
    }
}
