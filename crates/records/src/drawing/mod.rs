//! Vector pictures that come out the same as SVG and as PNG, with no font from anywhere.

mod canvas;
mod glyphs;
mod ink;
mod lettering;
mod outline;
mod png;
mod svg;
mod traced;

pub use canvas::{Drawing, Label};
pub use ink::Ink;
pub use lettering::text_width;
pub use outline::{At, Outline};
