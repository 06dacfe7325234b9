//! Why a file cannot be imported, and on which line.

/// Why a file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Unreadable {
        fault: Fault,
        line: Option<usize>,
        cause: String,
    },
    #[error("the file is over the limit of {most} {}", limit.counts())]
    TooLarge { limit: Limit, most: usize },
}

/// What makes a file unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NotText,
    NoGame,
    /// It records another game than Gomoku or Go, or nothing like a game.
    OtherGame,
    /// Its size or its setup is not one that can be played.
    ImpossibleBoard,
    Malformed,
}

/// What a file can have too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    Games,
    Moves,
    SetupStones,
    Nesting,
}

impl Limit {
    fn counts(self) -> &'static str {
        match self {
            Limit::Bytes => "bytes in a file",
            Limit::Games => "games in a file",
            Limit::Moves => "moves in a game",
            Limit::SetupStones => "setup stones in a game",
            Limit::Nesting => "levels of nesting",
        }
    }
}

impl ImportError {
    /// The file is malformed on that line.
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> ImportError {
        Fault::Malformed.on_line(line, cause)
    }
}

impl Fault {
    pub(crate) fn on_line(self, line: usize, cause: impl Into<String>) -> ImportError {
        ImportError::Unreadable {
            fault: self,
            line: Some(line),
            cause: cause.into(),
        }
    }

    pub(crate) fn in_file(self, cause: impl Into<String>) -> ImportError {
        ImportError::Unreadable {
            fault: self,
            line: None,
            cause: cause.into(),
        }
    }
}

/// The number of the line on which `offset` lies.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}
