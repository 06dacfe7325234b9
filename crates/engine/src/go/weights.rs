//! The format of the weight files: a tag, a count, and 16-bit fixed-point numbers, little-endian.

const TAG: &[u8; 4] = b"TGo1";

/// The stored number that stands for 1.
pub const UNIT: f32 = 512.0;

pub fn encode(weights: &[f32]) -> Vec<u8> {
    let mut bytes = TAG.to_vec();
    bytes.extend((weights.len() as u32).to_le_bytes());
    for weight in weights {
        bytes.extend(((weight * UNIT).round() as i16).to_le_bytes());
    }
    bytes
}

/// `None` unless the file holds exactly `count` weights.
pub fn decode(bytes: &[u8], count: usize) -> Option<Vec<i16>> {
    let numbers = bytes.strip_prefix(TAG)?;
    let numbers = numbers.strip_prefix(&(count as u32).to_le_bytes())?;
    let pairs = numbers.as_chunks().0.iter();
    (numbers.len() == 2 * count).then(|| pairs.map(|&pair| i16::from_le_bytes(pair)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_back_only_whole_and_at_its_own_count() {
        let bytes = encode(&[1.0, -0.5]);
        assert_eq!(decode(&bytes, 2), Some(vec![512, -256]));
        assert_eq!(decode(&bytes, 3), None);
        assert_eq!(decode(&bytes[..bytes.len() - 1], 2), None);
        assert_eq!(decode(&bytes[1..], 2), None);
    }
}
