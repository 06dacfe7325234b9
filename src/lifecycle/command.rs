//! What can be asked of a game, by whom, and why it may be refused.

use tengen_rules::lianliankan::{Mismatch, Pair};
use tengen_rules::{Move, Point, Seat, go, gomoku};

use super::{Millis, OfferKind, OfferOutcome, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Person(UserId),
    /// The engine in `seat`, which has searched for `spent`.
    Engine {
        seat: Seat,
        spent: Millis,
    },
    Service,
}

/// Something done on the board: a move, or a step of an opening or of scoring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Play(Move),
    /// A choice in a Gomoku opening.
    Choose(gomoku::Action),
    Match(Pair),
    Shuffle,
    ProposeDead(Vec<Point>),
    AcceptDead(Vec<Point>),
    Resume,
}

impl From<gomoku::Action> for Act {
    fn from(action: gomoku::Action) -> Act {
        match action {
            gomoku::Action::Play(played) => Act::Play(played),
            choice => Act::Choose(choice),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Act {
        act: Act,
        expected_version: Option<u32>,
    },
    Undo {
        expected_version: Option<u32>,
    },
    Offer {
        kind: OfferKind,
        expected_version: Option<u32>,
    },
    CloseOffer {
        id: u32,
        outcome: OfferOutcome,
    },
    Join,
    Decline,
    Abort,
    Resign,
    ClaimFoul,
    /// Uses up a hint, where hints are limited.
    TakeHint,
}

impl From<Act> for Command {
    fn from(act: Act) -> Command {
        Command::Act {
            act,
            expected_version: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over: create another, with `moves` to start from one of its positions")]
    GameOver,
    #[error("nobody has joined yet: wait until the game is ACTIVE")]
    NotStarted,
    #[error("it is not your turn: wait until your seat is in `to_act`")]
    NotYourTurn,
    #[error("you have no seat in this game")]
    NotAPlayer,
    #[error("both seats are taken: find another game")]
    SeatTaken,
    #[error("the position is now at version {current}: read the game again")]
    Stale { current: u32 },
    #[error("those are not the dead stones now proposed: read the game again")]
    OutdatedProposal,
    #[error("you have no move to take back")]
    NothingToUndo,
    #[error("the last move was no foul: play on")]
    NoFoul,
    #[error("that offer is not open: it was answered, withdrawn or has lapsed")]
    NoSuchOffer,
    #[error("{1}")]
    NotAllowed(Restriction, &'static str),
    /// The move belongs to another game than the one that is played.
    #[error("this game takes {0}")]
    WrongKind(&'static str),
    #[error("the limit of {most} {limit} is reached")]
    TooMany { limit: &'static str, most: u32 },
    #[error(transparent)]
    Gomoku(#[from] gomoku::Illegal),
    #[error(transparent)]
    Go(#[from] go::Illegal),
    #[error(transparent)]
    Dead(#[from] go::DeadError),
    #[error(transparent)]
    Tiles(#[from] Mismatch),
}

/// Why a game does not allow a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    /// The game allows it at another time.
    WrongState,
    /// A game of this kind never allows it.
    WrongGameKind,
    NoHints,
    NoUndo,
    NoShuffles,
    NoResumptions,
    NotAbortable,
    AlreadySeated,
}
