//! Colours.

/// Red, green and blue, as in `0xff8000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u32);

impl Ink {
    pub const BLACK: Ink = Ink(0x1b1b1d);
    pub const WHITE: Ink = Ink(0xffffff);
    pub const PAPER: Ink = Ink(0xfbf8f1);
    pub const GREY: Ink = Ink(0x5f5a52);
    pub const RED: Ink = Ink(0xc81e1e);

    pub(super) fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This ink with a `share`, from 0 to 1, of `other`.
    pub fn mixed(self, other: Ink, share: f32) -> Ink {
        let channels = self.channels().into_iter().zip(other.channels());
        let mix = |(a, b)| (f32::from(a) * (1.0 - share) + f32::from(b) * share) as u32;
        Ink(channels.map(mix).fold(0, |ink, channel| ink << 8 | channel))
    }
}
