//! The network's parameters. A file holds a tag, a CRC-32 of the rest, and then these structures
//! as they lie in memory, little-endian.

use std::fmt;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::inputs::PLANES;

const TAG: &[u8; 4] = b"TGo2";

/// The channels of a point.
pub const WIDTH: usize = 64;
pub const BLOCKS: usize = 6;
/// The units that sum the board up.
pub const HIDDEN: usize = 32;

pub type Channels = [f32; WIDTH];

/// For four input channels at one of the nine points, their weights in each output channel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Quad(pub [[i8; 4]; WIDTH]);

/// The weights of a convolution with `4 * QUADS` inputs, for its nine points row by row.
pub type Kernel<const QUADS: usize> = [[Quad; QUADS]; 9];

/// What turns a convolution's sums into its outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scaling {
    pub factors: Channels,
    pub biases: Channels,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// Scales the trunk's channels to bytes.
    pub intake: Channels,
    pub first: Kernel<{ WIDTH / 4 }>,
    /// Its outputs are already on the scale of the second convolution's bytes.
    pub first_scaling: Scaling,
    pub second: Kernel<{ WIDTH / 4 }>,
    pub second_scaling: Scaling,
}

/// Every second block adds these to its first convolution: a row for each channel, pooled over the
/// point's group and over the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pooling {
    pub group: [Channels; WIDTH],
    pub board: [Channels; WIDTH],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Trunk {
    pub stem: Kernel<{ PLANES / 4 }>,
    pub stem_scaling: Scaling,
    pub blocks: [Block; BLOCKS],
    pub poolings: [Pooling; BLOCKS / 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Heads {
    pub summary: [[f32; HIDDEN]; 2 * WIDTH + 2],
    pub summary_biases: [f32; HIDDEN],
    /// For a point's logit and its ownership.
    pub points: [Channels; 2],
    /// For the logit of a pass, the lead and its spread.
    pub verdict: [[f32; HIDDEN]; 3],
    pub point_biases: [f32; 2],
    pub verdict_biases: [f32; 3],
}

/// Why some bytes are not weights for this network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("this is not a file of Go network weights")]
    Tag,
    #[error("the weights are for a network of another size")]
    Size,
    #[error("the weights do not match their checksum")]
    Checksum,
}

pub struct Network {
    pub(super) trunk: Box<Trunk>,
    pub(super) heads: Box<Heads>,
    checksum: u32,
}

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        let rest = bytes.strip_prefix(TAG).ok_or(WeightsError::Tag)?;
        let (&checksum, body) = rest.split_first_chunk().ok_or(WeightsError::Size)?;
        if body.len() != size_of::<Trunk>() + size_of::<Heads>() {
            return Err(WeightsError::Size);
        }
        let checksum = u32::from_le_bytes(checksum);
        if checksum != crc32fast::hash(body) {
            return Err(WeightsError::Checksum);
        }
        let (trunk, heads) = body.split_at(size_of::<Trunk>());
        Ok(Network {
            trunk: boxed(trunk),
            heads: boxed(heads),
            checksum,
        })
    }

    /// The network whose weights are in the binary.
    pub fn embedded() -> &'static Network {
        static EMBEDDED: LazyLock<Network> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../../weights/go-network.bin"));
            network.expect("tests load the same bytes")
        });
        &EMBEDDED
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum)
    }
}

fn boxed<T: Pod>(bytes: &[u8]) -> Box<T> {
    let mut value = bytemuck::zeroed_box();
    bytemuck::bytes_of_mut(&mut *value).copy_from_slice(bytes);
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_refused_with_its_cause() {
        let mut bytes = include_bytes!("../../../weights/go-network.bin").to_vec();
        let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err();
        assert!(bytes.len() < 4_000_000);
        assert_eq!(refusal(&bytes), None);
        assert_eq!(refusal(&bytes[1..]), Some(WeightsError::Tag));
        assert_eq!(refusal(&bytes[..6]), Some(WeightsError::Size));
        assert_eq!(refusal(&bytes[..1000]), Some(WeightsError::Size));
        bytes[1000] ^= 1;
        assert_eq!(refusal(&bytes), Some(WeightsError::Checksum));
    }
}
