//! Vector pictures that come out the same as SVG and as PNG, and need no installed font.

mod canvas;
mod fallback;
mod font;
mod ink;
mod layout;
mod outline;
mod png;
mod svg;

pub use canvas::{Drawing, Label};
pub use ink::Ink;
pub use layout::text_width;
pub use outline::{At, Outline};
