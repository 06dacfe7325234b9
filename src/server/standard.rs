//! gRPC's standard services: health checks and reflection.

use futures_util::stream::{self, BoxStream, StreamExt};
use prost_reflect::DescriptorPool;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic::service::Routes;
use tonic::{Request, Response, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_server::{Health, HealthServer};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::api::DESCRIPTORS;
use crate::error::Error;

/// Adds reflection, and health checks that follow `ready`.
pub fn add_to(
    routes: Routes,
    descriptors: &DescriptorPool,
    ready: watch::Receiver<bool>,
    draining: CancellationToken,
) -> anyhow::Result<Routes> {
    let readiness = Readiness {
        descriptors: descriptors.clone(),
        ready,
        draining,
    };
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            // Without these, grpcurl shows an error's details as base64.
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    Ok(routes
        .add_service(HealthServer::new(readiness))
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?))
}

/// tonic's own health service never ends a `Watch`, and so would hold up a stop.
struct Readiness {
    descriptors: DescriptorPool,
    ready: watch::Receiver<bool>,
    draining: CancellationToken,
}

impl Readiness {
    /// An empty name asks about the whole replica.
    fn check_name(&self, request: &Request<HealthCheckRequest>) -> Result<(), Status> {
        let name = &request.get_ref().service;
        if name.is_empty() || self.descriptors.get_service_by_name(name).is_some() {
            return Ok(());
        }
        Err(Status::not_found("there is no such service"))
    }
}

#[tonic::async_trait]
impl Health for Readiness {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        self.check_name(&request)?;
        Ok(Response::new(status(*self.ready.borrow())))
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        self.check_name(&request)?;
        let mut ready = self.ready.clone();
        ready.mark_changed();
        let state = (ready, self.draining.clone());
        let statuses = stream::try_unfold(state, async |(mut ready, draining)| {
            tokio::select! {
                // So that the watcher hears `NOT_SERVING` before its stream ends.
                biased;
                Ok(()) = ready.changed() => {}
                () = draining.cancelled() => {
                    return Err(Error::unavailable("this replica is stopping").into());
                }
            }
            let is_ready = *ready.borrow_and_update();
            Ok(Some((status(is_ready), (ready, draining))))
        });
        Ok(Response::new(statuses.boxed()))
    }
}

fn status(is_ready: bool) -> HealthCheckResponse {
    let status = match is_ready {
        true => ServingStatus::Serving,
        false => ServingStatus::NotServing,
    };
    HealthCheckResponse {
        status: status.into(),
    }
}
