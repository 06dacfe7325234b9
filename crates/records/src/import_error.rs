//! Why a file cannot be imported, and on which line.

/// Why a file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Unreadable { line: Option<usize>, cause: String },
    #[error("the file is over the limit of {most} {}", limit.counts())]
    TooLarge { limit: Limit, most: usize },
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
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> ImportError {
        let (line, cause) = (Some(line), cause.into());
        ImportError::Unreadable { line, cause }
    }

    pub(crate) fn whole(cause: impl Into<String>) -> ImportError {
        let cause = cause.into();
        ImportError::Unreadable { line: None, cause }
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
