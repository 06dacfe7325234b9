//! Who is calling, once that has been proved.

use uuid::Uuid;

use crate::game::{RealmId, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Guest,
    User,
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(pub Uuid);

/// Whose quotas a call draws on: a user's own, or for guests those of their address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuotaHolder(pub Uuid);

/// A signed-in user.
#[derive(Clone, Debug)]
pub struct Caller {
    pub user: UserId,
    pub session: SessionId,
    pub realm: RealmId,
    pub role: Role,
    pub display_name: String,
    pub quota_holder: QuotaHolder,
}
