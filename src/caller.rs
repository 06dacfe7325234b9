//! Who is calling, and who pays for the call.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use uuid::Uuid;

use crate::lifecycle::{GameId, RealmId, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Guest,
    User,
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(pub Uuid);

/// Who has a set of quotas: a user, an app, or an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuotaHolder(pub Uuid);

/// A user who is signed in, or for whom an app acts.
#[derive(Clone, Debug)]
pub struct Caller {
    pub user: UserId,
    /// `None` when an app acts for the user.
    pub session: Option<SessionId>,
    pub realm: RealmId,
    pub role: Role,
    /// The user itself, or for a guest the address from which it was created.
    pub quota_holder: QuotaHolder,
}

/// Who reads a game, or reads or changes a tournament.
#[derive(Clone, Debug)]
pub enum Viewer {
    User(Arc<Caller>),
    App(RealmId),
    /// Somebody at this address who has this game's shared link.
    Link(GameId, IpAddr),
}

impl Viewer {
    pub fn caller(&self) -> Option<&Caller> {
        match self {
            Viewer::User(caller) => Some(caller),
            _ => None,
        }
    }

    /// `None` by a shared link, which opens no realm.
    pub fn realm(&self) -> Option<RealmId> {
        match *self {
            Viewer::User(ref caller) => Some(caller.realm),
            Viewer::App(realm) => Some(realm),
            Viewer::Link(..) => None,
        }
    }

    pub fn payer(&self) -> Payer {
        match *self {
            Viewer::User(ref caller) => caller.payer(),
            Viewer::App(realm) => Payer::app(realm),
            Viewer::Link(_, address) => Payer::address(address),
        }
    }
}

/// Whose quotas a call draws on.
///
/// The guests of one address share one user's quotas, since guests cost nothing to make. Each is
/// also sure of a part of its own, so that none can lock the others out.
#[derive(Clone, Copy, Debug)]
pub struct Payer {
    pub own: QuotaHolder,
    /// A guest's address.
    pub shared: Option<QuotaHolder>,
}

impl Caller {
    pub fn payer(&self) -> Payer {
        Payer::user(self.user, self.quota_holder)
    }
}

impl Payer {
    /// A guest's own part is one in this many.
    const GUEST_PARTS: u32 = 8;

    pub fn user(user: UserId, quota_holder: QuotaHolder) -> Payer {
        let own = QuotaHolder(user.0);
        Payer {
            own,
            shared: Some(quota_holder).filter(|&holder| holder != own),
        }
    }

    pub fn app(realm: RealmId) -> Payer {
        Payer {
            own: QuotaHolder(realm.0),
            shared: None,
        }
    }

    /// For what is done without a token.
    pub fn address(address: IpAddr) -> Payer {
        let bits = match neighbourhood(address) {
            IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
            IpAddr::V6(address) => address.to_bits(),
        };
        Payer {
            own: QuotaHolder(Uuid::from_u128(bits)),
            shared: None,
        }
    }

    /// Each holder that it may draw on, with the number by which a quota is divided for that
    /// holder. A call is admitted if any one of them has room.
    pub fn holders(self) -> impl Iterator<Item = (QuotaHolder, u32)> {
        let parts = self.shared.map_or(1, |_| Payer::GUEST_PARTS);
        let shared = self.shared.map(|address| (address, 1));
        [(self.own, parts)].into_iter().chain(shared)
    }
}

/// The address itself; for IPv6 its /64, all of which one subscriber usually has.
pub fn neighbourhood(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
