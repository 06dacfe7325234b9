//! `metadata.cause`, which says more where a reason covers many refusals.

use tengen_rules::gomoku::Illegal;

use crate::lifecycle::{Refusal, Restriction};

macro_rules! causes {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause {
            $($variant,)*
        }

        impl Cause {
            pub fn name(self) -> &'static str {
                match self {
                    $(Cause::$variant => $name,)*
                }
            }
        }
    };
}

causes! {
    // Of `NOT_ALLOWED`.
    WrongState = "WRONG_STATE",
    WrongGameKind = "WRONG_GAME_KIND",
    NoHints = "NO_HINTS",
    NoUndo = "NO_UNDO",
    NoShuffles = "NO_SHUFFLES",
    NoResumptions = "NO_RESUMPTIONS",
    NotAbortable = "NOT_ABORTABLE",
    NotDeletable = "NOT_DELETABLE",
    AlreadySeated = "ALREADY_SEATED",
    AccountNeeded = "ACCOUNT_NEEDED",
    NoPassword = "NO_PASSWORD",
    NoSession = "NO_SESSION",
    TooFewPlayers = "TOO_FEW_PLAYERS",
    EntriesClosed = "ENTRIES_CLOSED",
    NotEntered = "NOT_ENTERED",

    // Of `PERMISSION_DENIED`.
    NotAuthorized = "NOT_AUTHORIZED",
    Blocked = "BLOCKED",
    Banned = "BANNED",
    Removed = "REMOVED",
    ConsentNeeded = "CONSENT_NEEDED",
    WrongPassword = "WRONG_PASSWORD",
    FeatureOff = "FEATURE_OFF",

    // Of `OPENING_VIOLATION`.
    OutsideRegion = "OUTSIDE_REGION",
    OutOfStep = "OUT_OF_STEP",
    WrongCount = "WRONG_COUNT",
    MirroredOffers = "MIRRORED_OFFERS",

    // Of `UNREADABLE_RECORD`.
    NotText = "NOT_TEXT",
    NoGame = "NO_GAME",
    OtherGame = "OTHER_GAME",
    ImpossibleBoard = "IMPOSSIBLE_BOARD",
    Malformed = "MALFORMED",
}

impl Cause {
    /// `None` where the refusal's reason says it all.
    pub(super) fn of(refusal: Refusal) -> Option<Cause> {
        Some(match refusal {
            Refusal::NotAllowed(restriction, _) => restriction.into(),
            Refusal::NotAPlayer => Cause::NotAuthorized,
            Refusal::Gomoku(Illegal::OutsideRegion(_) | Illegal::NotOffered) => {
                Cause::OutsideRegion
            }
            Refusal::Gomoku(Illegal::EarlyPass | Illegal::OutOfStep(_)) => Cause::OutOfStep,
            Refusal::Gomoku(Illegal::DeclaredCount(_) | Illegal::OfferedCount(_)) => {
                Cause::WrongCount
            }
            Refusal::Gomoku(Illegal::EquivalentOffers(..)) => Cause::MirroredOffers,
            _ => return None,
        })
    }
}

impl From<Restriction> for Cause {
    fn from(restriction: Restriction) -> Cause {
        match restriction {
            Restriction::WrongState => Cause::WrongState,
            Restriction::WrongGameKind => Cause::WrongGameKind,
            Restriction::NoHints => Cause::NoHints,
            Restriction::NoUndo => Cause::NoUndo,
            Restriction::NoShuffles => Cause::NoShuffles,
            Restriction::NoResumptions => Cause::NoResumptions,
            Restriction::NotAbortable => Cause::NotAbortable,
            Restriction::AlreadySeated => Cause::AlreadySeated,
        }
    }
}
