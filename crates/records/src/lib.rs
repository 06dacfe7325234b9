//! Game records and diagrams: SGF, PSQ, RIF XML, move lists, CSV and the formats of game servers; text, SVG and PNG.
//!
//! This crate is internal to Tengen and has no stable interface. It does no I/O.
//!
//! ```
//! use tengen_records::{Format, Hints, export, import};
//!
//! let imported = import(b"H8, I9, J10", Hints::default())?;
//! assert_eq!(export(&imported.records[0], Format::Moves)?, "h8 i9 j10\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
mod diagram;
mod draft;
mod drawing;
mod export;
mod import;
mod import_error;
mod limits;
mod move_list;
mod opening;
mod psq;
mod record;
mod result;
mod rif;
mod servers;
mod sgf;
mod text;
mod warning;

pub use diagram::{Diagram, win_graph};
pub use export::{ExportError, Format, export};
pub use import::{Charset, Hints, Import, import};
pub use import_error::{Fault, ImportError, Limit};
pub use limits::{MOST_BYTES, MOST_GAMES, MOST_MOVES};
pub use record::{Ending, Game, Reason, Record, Rules};
pub use warning::{Warning, WarningKind};
