//! `EngineService`.

use tonic::Request;

use super::pb::engine_service_server::EngineService;
use super::{Answer, Api, answer, pb, to_wire};

#[tonic::async_trait]
impl EngineService for Api {
    async fn list_engines(
        &self,
        request: Request<pb::ListEnginesRequest>,
    ) -> Answer<pb::ListEnginesResponse> {
        let _call = self.viewing(request).await?;
        answer(to_wire::engines(self.search.outside_engines()))
    }
}
