//! `WebhookService`.

use std::time::Duration;

use tonic::Request;

use super::from_wire::webhook_id;
use super::pb::delivery::State;
use super::pb::webhook_service_server::WebhookService;
use super::retries::{key_owner, request_key};
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::error::Error;
use crate::store::DeliveryState;

#[tonic::async_trait]
impl WebhookService for Api {
    async fn create_webhook(
        &self,
        request: Request<pb::CreateWebhookRequest>,
    ) -> Answer<pb::Webhook> {
        let app = self.app_key(&request).await?;
        let _call = self.admit_app(&request, app).await?;
        let key = request_key(key_owner(app.realm), &request)?;
        let pb::CreateWebhookRequest { url, types, .. } = request.into_inner();
        let webhook = self
            .webhooks
            .create(app.realm, &app.hash, key.as_ref(), &url, types)
            .await?;
        answer(to_wire::webhook_with_secret(webhook))
    }

    async fn list_webhooks(
        &self,
        request: Request<pb::ListWebhooksRequest>,
    ) -> Answer<pb::ListWebhooksResponse> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let webhooks = self.webhooks.list(*app, page).await?;
        answer(pb::ListWebhooksResponse {
            webhooks: webhooks.items.into_iter().map(to_wire::webhook).collect(),
            next_page_token: paging::token(webhooks.next),
        })
    }

    async fn delete_webhook(
        &self,
        request: Request<pb::DeleteWebhookRequest>,
    ) -> Answer<pb::DeleteWebhookResponse> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        self.webhooks
            .delete(*app, webhook_id(&message.webhook_id)?)
            .await?;
        answer(pb::DeleteWebhookResponse {})
    }

    async fn rotate_webhook_secret(
        &self,
        request: Request<pb::RotateWebhookSecretRequest>,
    ) -> Answer<pb::Webhook> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let (id, grace) = (
            webhook_id(&message.webhook_id)?,
            Duration::from_millis(message.grace_ms.into()),
        );
        answer(to_wire::webhook_with_secret(
            self.webhooks.rotate_secret(*app, id, grace).await?,
        ))
    }

    async fn list_deliveries(
        &self,
        request: Request<pb::ListDeliveriesRequest>,
    ) -> Answer<pb::ListDeliveriesResponse> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let state = match from_wire::choice("state", message.state)? {
            State::Unspecified => None,
            State::Pending => Some(DeliveryState::Pending),
            State::Delivered => Some(DeliveryState::Delivered),
            State::Failed => Some(DeliveryState::Failed),
        };
        let id = webhook_id(&message.webhook_id)?;
        let deliveries = self.webhooks.deliveries(*app, id, state, page).await?;
        answer(pb::ListDeliveriesResponse {
            deliveries: deliveries
                .items
                .into_iter()
                .map(to_wire::delivery)
                .collect(),
            next_page_token: paging::token(deliveries.next),
        })
    }

    async fn resend_delivery(
        &self,
        request: Request<pb::ResendDeliveryRequest>,
    ) -> Answer<pb::Delivery> {
        let (app, message) = (self.app_call(&request).await?, request.get_ref());
        let id = webhook_id(&message.webhook_id)?;
        let event = message
            .event_id
            .parse()
            .map_err(|()| Error::not_found("event"))?;
        answer(to_wire::delivery(
            self.webhooks.resend(*app, id, event).await?,
        ))
    }
}
