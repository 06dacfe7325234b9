//! Standard error with a buffer, so that a call's log line costs no system call of its own.

use std::io::{self, BufWriter, Stderr, Write};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use tracing::{Level, Metadata};
use tracing_subscriber::fmt::MakeWriter;

/// The longest that a line waits, and so the most that `kill -9` can lose. Warnings never wait.
const LONGEST_DELAY: Duration = Duration::from_millis(100);

/// A pipe takes this much in one piece, so another process's lines never land within ours.
const CAPACITY: usize = 4096;

#[derive(Clone)]
pub struct LogBuffer(Arc<Mutex<BufWriter<Stderr>>>);

pub struct Line<'a> {
    buffer: MutexGuard<'a, BufWriter<Stderr>>,
    is_urgent: bool,
}

impl LogBuffer {
    pub fn start() -> io::Result<LogBuffer> {
        let writer = BufWriter::with_capacity(CAPACITY, io::stderr());
        let buffer = LogBuffer(Arc::new(Mutex::new(writer)));
        let flushed = buffer.clone();
        std::thread::Builder::new()
            .name("log".to_owned())
            .spawn(move || {
                loop {
                    std::thread::sleep(LONGEST_DELAY);
                    flushed.flush();
                }
            })?;
        Ok(buffer)
    }

    pub fn flush(&self) {
        // Nobody may be reading, and that is no reason to stop.
        let _ = self.0.lock().flush();
    }
}

impl<'a> MakeWriter<'a> for LogBuffer {
    type Writer = Line<'a>;

    fn make_writer(&'a self) -> Line<'a> {
        Line {
            buffer: self.0.lock(),
            is_urgent: true,
        }
    }

    fn make_writer_for(&'a self, event: &Metadata) -> Line<'a> {
        Line {
            buffer: self.0.lock(),
            is_urgent: *event.level() <= Level::WARN,
        }
    }
}

impl Write for Line<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.buffer.write_all(line)?;
        if self.is_urgent {
            self.flush()?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}
