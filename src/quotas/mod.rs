//! What one caller may hold and use, so that none can keep the service from the others.

mod allowance;
mod call;
mod games;
mod gate;
mod heavy;
mod places;
mod tournaments;

use std::fmt::Display;
use std::net::IpAddr;
use std::time::Duration;

use self::allowance::Allowance;
pub use self::allowance::Reservation;
pub use self::call::Call;
use self::gate::Gate;
pub use self::gate::Turn;
pub use self::heavy::Heavy;
use self::heavy::Lane;
pub use self::places::Place;
use self::places::{Limit, Places};
use crate::caller::Payer;
use crate::config::{Config, LimitSettings};
use crate::error::{Error, Reason, Result};
use crate::lifecycle::RealmId;

const MINUTE: Duration = Duration::from_secs(60);

/// A club asks for an evening's reviews at once, so this much of the rate may be used in advance.
const REVIEW_CREDIT: Duration = Duration::from_secs(30 * 60);

pub struct Quotas {
    limits: LimitSettings,
    calls: Places,
    /// The calls that are using the database or a core, of those in progress.
    working: Gate,
    password_checks: Gate,
    refreshes: Places,
    refreshing: Gate,
    heavy: Lane,
    search_time: Allowance,
    review_time: Allowance,
    analyses: Places,
    outside_analyses: Gate,
    long_replies: Gate,
    /// These two keep calls that wait for one lock from each holding a connection.
    seeking: Gate,
    tournament_changes: Gate,
    streams: Places,
    anonymous_streams: Places,
    uploads: Places,
    slow_bodies: Places,
}

impl Quotas {
    pub fn new(config: &Config) -> std::io::Result<Quotas> {
        let limits = &config.limits;
        let (on, threads) = (limits.rate_limits, config.play.threads());
        let places = |name, most, all| Places::new(on.then_some(Limit { name, most }), all);
        let in_all = |name, most| Some(Limit { name, most });
        let search = on.then_some(limits.user_search_ms_per_minute);
        let search = |credit| Allowance::new("user_search_ms_per_minute", search, credit);
        let half_the_threads = threads.div_ceil(2);
        Ok(Quotas {
            calls: places("user_calls", limits.max_user_calls, None),
            working: Gate::new(on, "user_calls", 4),
            password_checks: Gate::new(on, "address_sign_ins", 2),
            refreshes: places("address_refreshes", 256, None),
            refreshing: Gate::new(on, "address_refreshes", 4),
            heavy: Lane::new(limits, config.database.db_connections)?,
            search_time: search(MINUTE),
            review_time: search(REVIEW_CREDIT),
            // Half of the queue for analyses.
            analyses: places("user_analyses", 4 * threads as u32, None),
            outside_analyses: Gate::new(on, "user_outside_analyses", 1),
            long_replies: Gate::new(on, "user_replies", half_the_threads),
            seeking: Gate::new(true, "realm_seeks", 2),
            tournament_changes: Gate::new(true, "tournament_changes", 2),
            streams: places(
                "user_streams",
                limits.max_user_streams,
                in_all("streams", limits.max_streams),
            )
            .shown_as("tengen_streams"),
            anonymous_streams: places("address_streams", 256, in_all("anonymous_streams", 2048)),
            uploads: places("user_uploads", 4, in_all("uploads", 64)),
            slow_bodies: places("address_slow_bodies", 128, in_all("slow_bodies", 512)),
            limits: limits.clone(),
        })
    }

    /// A turn at hashing a password, so that one address cannot fill the queue for that.
    pub async fn password_turn(&self, address: IpAddr) -> Result<Turn> {
        self.password_checks.enter(Payer::address(address)).await
    }

    /// A turn at refreshing a session. Refreshes of one session wait for each other's lock, and
    /// each holds a connection meanwhile.
    pub async fn refresh_turn(&self, address: IpAddr) -> Result<(Place, Turn)> {
        let payer = Payer::address(address);
        Ok((
            self.refreshes.take(payer, 1)?,
            self.refreshing.enter(payer).await?,
        ))
    }

    /// Charges all of `budget` in advance, so that searches asked for at once cannot overdraw.
    pub fn reserve_search(&self, payer: Payer, budget: Duration) -> Result<Reservation> {
        self.search_time.reserve(payer, budget)
    }

    /// Reviews have an account of their own, so that a queue of them delays no reply.
    pub fn reserve_review(&self, payer: Payer, budget: Duration) -> Result<Reservation> {
        self.review_time.reserve(payer, budget)
    }

    pub fn open_analysis(&self, payer: Payer) -> Result<Place> {
        self.analyses.take(payer, 1)
    }

    /// An outside engine may have one process for analyses, so users take turns at it.
    pub async fn outside_turn(&self, payer: Payer) -> Result<Turn> {
        self.outside_analyses.enter(payer).await
    }

    /// A turn at the threads for long replies, of which one user has at most half.
    pub async fn reply_turn(&self, payer: Payer) -> Result<Turn> {
        self.long_replies.enter(payer).await
    }

    /// A turn at the realm's queue for matches.
    pub async fn seek_turn(&self, realm: RealmId) -> Result<Turn> {
        self.seeking.enter_shared(realm.0).await
    }

    pub fn open_stream(&self, payer: Payer) -> Result<Place> {
        self.streams.take(payer, 1)
    }

    /// A stream that needs no token: a health watch, or reflection.
    pub fn open_anonymous_stream(&self, address: IpAddr) -> Result<Place> {
        self.anonymous_streams.take(Payer::address(address), 1)
    }

    /// A large body that is being received.
    pub fn open_upload(&self, payer: Payer) -> Result<Place> {
        self.uploads.take(payer, 1)
    }

    /// A small body that is slow to arrive.
    pub fn open_slow_body(&self, address: IpAddr) -> Result<Place> {
        self.slow_bodies.take(Payer::address(address), 1)
    }

    /// Frees the memory of quotas that have run their course.
    pub fn forget_idle(&self) {
        for gate in [
            &self.working,
            &self.password_checks,
            &self.refreshing,
            &self.outside_analyses,
            &self.long_replies,
            &self.seeking,
            &self.tournament_changes,
        ] {
            gate.forget_idle();
        }
        self.heavy.forget_idle();
        self.search_time.forget_idle();
        self.review_time.forget_idle();
    }
}

fn exceeded(limit: &str, most: impl Display, remedy: &str, wait: Duration) -> Error {
    let error = Error::new(
        Reason::QuotaExceeded,
        format!("at the limit `{limit}`, which is {most}: {remedy}"),
    );
    error
        .with("limit", limit)
        .with("max", most)
        .retry_after(wait)
}
