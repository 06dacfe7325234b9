//! The gRPC services. Each authenticates, validates, calls down and converts.
//!
//! Only this module names the generated wire types.

mod admin;
mod apps;
mod archive;
mod auth;
mod call;
mod codec;
mod credentials;
mod documents;
mod engines;
mod entrants;
mod export;
mod from_wire;
mod game_text;
mod games;
mod import;
mod paging;
mod positions;
mod presentation;
mod reading;
mod retries;
mod shared;
mod shared_tournaments;
mod stream;
mod to_wire;
mod tournaments;
mod users;
mod webhooks;

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tonic::service::Routes;

pub use self::credentials::Credentials;
pub use self::documents::Documents;
pub use self::shared::Links;
use crate::accounts::Accounts;
use crate::feed::Feed;
use crate::games::Games;
use crate::matching::Matching;
use crate::quotas::Quotas;
use crate::removals::Removals;
use crate::reviews::Reviews;
use crate::search::Search;
use crate::tournaments::Tournaments;
use crate::watch::Watch;
use crate::webhooks::Webhooks;

#[allow(clippy::large_enum_variant, clippy::doc_lazy_continuation)]
mod generated {
    #[allow(dead_code, reason = "the HTTP rules are read from the descriptors")]
    pub mod google {
        pub mod api {
            tonic::include_proto!("google.api");
        }
    }

    pub mod tengen {
        pub mod v1 {
            tonic::include_proto!("tengen.v1");
        }
    }
}

pub use generated::google::api::HttpBody;
/// The messages, servers and clients of the package `tengen.v1`.
pub use generated::tengen::v1 as pb;

/// The compiled protos, with their comments and HTTP annotations.
pub const DESCRIPTORS: &[u8] = tonic::include_file_descriptor_set!("descriptors");

type Answer<T> = Result<tonic::Response<T>, tonic::Status>;

fn answer<T>(message: T) -> Answer<T> {
    Ok(tonic::Response::new(message))
}

pub struct Api {
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
    pub matching: Arc<Matching>,
    pub tournaments: Tournaments,
    pub search: Arc<Search>,
    pub watch: Arc<Watch>,
    pub reviews: Arc<Reviews>,
    pub removals: Removals,
    pub feed: Feed,
    pub webhooks: Webhooks,
    pub documents: Documents,
    pub links: Links,
    pub quotas: Arc<Quotas>,
    /// How long a stream's reader may stall.
    pub stall_limit: Duration,
    /// Ends every stream.
    pub draining: CancellationToken,
}

impl Api {
    pub fn routes(self: Arc<Api>) -> Routes {
        Routes::new(pb::game_service_server::GameServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(pb::position_service_server::PositionServiceServer::from_arc(self.clone()))
        .add_service(pb::engine_service_server::EngineServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(pb::auth_service_server::AuthServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(pb::user_service_server::UserServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(pb::app_service_server::AppServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(pb::webhook_service_server::WebhookServiceServer::from_arc(
            self.clone(),
        ))
        .add_service(
            pb::shared_game_service_server::SharedGameServiceServer::from_arc(self.clone()),
        )
        .add_service(pb::tournament_service_server::TournamentServiceServer::from_arc(self.clone()))
        .add_service(
            pb::shared_tournament_service_server::SharedTournamentServiceServer::from_arc(
                self.clone(),
            ),
        )
        .add_service(pb::admin_service_server::AdminServiceServer::from_arc(self))
    }
}
