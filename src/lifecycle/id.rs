//! The identities of games, users, tournaments and realms.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Uuid);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(GameId);
id!(UserId);
id!(TournamentId);
id!(
    /// A set of users who can see each other: an app's, or the default one.
    RealmId
);

impl RealmId {
    pub const DEFAULT: RealmId = RealmId(Uuid::nil());
}
