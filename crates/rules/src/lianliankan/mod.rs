//! Lianliankan, also known as Shisen-Sho and Onet.
//!
//! Two tiles of one kind leave the board when a path of at most three straight segments joins
//! them through empty cells. [`Tiles`] is a board in play; a [`Layout`] is a deal or a shuffle,
//! with the proof that it can be cleared.
//!
//! ```
//! use tengen_rules::lianliankan::{Layout, Shape, Tiles};
//!
//! let shape = Shape { width: 6, height: 4, kinds: 6, gravity: true, border_paths: true };
//! let layout = Layout::deal(shape, 7);
//! let mut tiles = Tiles::new(shape, layout.tiles.clone());
//! while let Some(hint) = tiles.hint(&layout) {
//!     assert!(tiles.path(hint.pair).is_ok());
//!     tiles.remove(hint.pair);
//! }
//! assert_eq!(tiles.left(), 0);
//! ```

mod hint;
mod layout;
mod path;
mod shape;
mod tiles;

pub use hint::Hint;
pub use layout::Layout;
pub use path::Corner;
pub use shape::{Shape, ShapeError};
pub use tiles::{Mismatch, Pair, Tiles};
