//! Results kept as JSON lines, so that a run that is stopped can go on where it was.

use std::fs::{self, File};
use std::io::Write;
use std::marker::PhantomData;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A file that grows by one `T` a line.
pub struct Journal<T> {
    file: File,
    entries: PhantomData<fn(T)>,
}

impl<T: Serialize + DeserializeOwned> Journal<T> {
    /// Opens or creates the file, and returns what it holds. A torn last line is dropped.
    pub fn open(path: &Path) -> Result<(Journal<T>, Vec<T>)> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("opening {}", path.display()))?;
        let (held, length) = Journal::parse(path)?;
        file.set_len(length)?;
        let entries = PhantomData;
        Ok((Journal { file, entries }, held))
    }

    /// What the file holds, though another process may still be adding to it.
    pub fn read(path: &Path) -> Result<Vec<T>> {
        Ok(Journal::parse(path)?.0)
    }

    pub fn append(&mut self, entry: &T) -> Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        Ok(self.file.write_all(line.as_bytes())?)
    }

    /// The whole lines, and their length in bytes.
    fn parse(path: &Path) -> Result<(Vec<T>, u64)> {
        let context = || format!("reading {}", path.display());
        let text = fs::read_to_string(path).with_context(context)?;
        let whole = &text[..text.rfind('\n').map_or(0, |last| last + 1)];
        let entries: Result<_, _> = whole.lines().map(serde_json::from_str).collect();
        Ok((entries.with_context(context)?, whole.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_line_is_dropped_and_written_over() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(file.path(), "[1]\n[2]\n[3").unwrap();
        let (mut journal, held) = Journal::<[u8; 1]>::open(file.path()).unwrap();
        assert_eq!(held, [[1], [2]]);
        journal.append(&[4]).unwrap();
        assert_eq!(
            Journal::<[u8; 1]>::read(file.path()).unwrap(),
            [[1], [2], [4]]
        );
    }
}
