//! What White gets for Black's handicap stones, beyond komi.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Counting by area gives Black a point for each handicap stone, which some rules give back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HandicapBonus {
    #[default]
    None,
    /// A point for each stone, as in Chinese rules.
    N,
    /// A point for each stone after the first, as in AGA rules.
    NMinusOne,
}

impl HandicapBonus {
    pub fn points(self, handicap: u8) -> u8 {
        match self {
            HandicapBonus::None => 0,
            HandicapBonus::N => handicap,
            HandicapBonus::NMinusOne => handicap.saturating_sub(1),
        }
    }

    pub fn is_none(&self) -> bool {
        *self == HandicapBonus::None
    }
}

/// Writes the bonus in JSON only. A binary encoding of the rules cannot gain a field and stay
/// readable by 0.1.0, so whoever stores one keeps the bonus beside it.
pub(super) fn serialize<S: Serializer>(bonus: &HandicapBonus, to: S) -> Result<S::Ok, S::Error> {
    match to.is_human_readable() {
        true => bonus.serialize(to),
        false => to.serialize_unit(),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<HandicapBonus, D::Error> {
    match from.is_human_readable() {
        true => HandicapBonus::deserialize(from),
        false => <()>::deserialize(from).map(|()| HandicapBonus::None),
    }
}
