//! `AdminService`.

use std::time::Duration;

use tonic::Request;

use super::pb::admin_service_server::AdminService;
use super::retries::request_key;
use super::{Answer, Api, answer, from_wire, paging, pb, to_wire};
use crate::accounts::{Admin, NewAccount, UserChange};
use crate::caller::Role;

#[tonic::async_trait]
impl AdminService for Api {
    async fn list_users(
        &self,
        request: Request<pb::ListUsersRequest>,
    ) -> Answer<pb::ListUsersResponse> {
        let (admin, message) = self.administering(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        answer(to_wire::users(
            self.accounts
                .list_users(admin, &message.query, page)
                .await?,
        ))
    }

    async fn create_user(&self, request: Request<pb::CreateUserRequest>) -> Answer<pb::User> {
        let caller = self.caller(&request).await?;
        let (admin, key) = (Admin::of(&caller)?, request_key(caller.user, &request)?);
        let message = request.into_inner();
        let role = from_wire::role(message.role)?.unwrap_or(Role::User);
        let account = NewAccount {
            username: message.username,
            password: message.password,
            display_name: message.display_name,
        };
        let user = self.accounts.add_user(admin, account, role, key.as_ref());
        answer(to_wire::user(user.await?))
    }

    async fn update_user(&self, request: Request<pb::UpdateUserRequest>) -> Answer<pb::User> {
        let (admin, message) = self.administering(request).await?;
        let user = from_wire::user_id(&message.user_id)?;
        let change = UserChange {
            display_name: message.display_name,
            disabled: message.disabled,
            role: from_wire::role(message.role)?,
            password: message.password,
        };
        let user = self.accounts.change_user(admin, user, change).await?;
        if user.disabled {
            self.removals.clear_challenges(user.id).await;
        }
        answer(to_wire::user(user))
    }

    async fn delete_user(
        &self,
        request: Request<pb::DeleteUserRequest>,
    ) -> Answer<pb::DeleteUserResponse> {
        let (admin, message) = self.administering(request).await?;
        let user = from_wire::user_id(&message.user_id)?;
        let accounts = self.accounts.clone();
        let erase = async move { accounts.delete_user(admin, user).await };
        self.removals.delete(user, erase).await?;
        answer(pb::DeleteUserResponse {})
    }

    async fn create_app(&self, request: Request<pb::CreateAppRequest>) -> Answer<pb::AppKey> {
        let (admin, message) = self.administering(request).await?;
        let (app, key) = self.accounts.create_app(admin, &message.name).await?;
        answer(pb::AppKey {
            app: Some(to_wire::app(app)),
            key,
        })
    }

    async fn list_apps(
        &self,
        request: Request<pb::ListAppsRequest>,
    ) -> Answer<pb::ListAppsResponse> {
        let (admin, message) = self.administering(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let apps = self.accounts.list_apps(admin, page).await?;
        answer(pb::ListAppsResponse {
            apps: apps.items.into_iter().map(to_wire::app).collect(),
            next_page_token: paging::token(apps.next),
        })
    }

    async fn rotate_app_key(
        &self,
        request: Request<pb::RotateAppKeyRequest>,
    ) -> Answer<pb::AppKey> {
        let (admin, message) = self.administering(request).await?;
        let (realm, grace) = (
            from_wire::app_id(&message.app_id)?,
            Duration::from_millis(message.grace_ms.into()),
        );
        let (app, key) = self.accounts.rotate_app_key(admin, realm, grace).await?;
        answer(pb::AppKey {
            app: Some(to_wire::app(app)),
            key,
        })
    }

    async fn revoke_app_key(&self, request: Request<pb::RevokeAppKeyRequest>) -> Answer<pb::App> {
        let (admin, message) = self.administering(request).await?;
        answer(to_wire::app(
            self.accounts
                .revoke_app_key(admin, from_wire::app_id(&message.app_id)?)
                .await?,
        ))
    }

    async fn rotate_signing_key(
        &self,
        request: Request<pb::RotateSigningKeyRequest>,
    ) -> Answer<pb::RotateSigningKeyResponse> {
        let (admin, _) = self.administering(request).await?;
        answer(pb::RotateSigningKeyResponse {
            key_id: self.accounts.rotate_signing_key(admin).await?,
        })
    }

    async fn list_audit_events(
        &self,
        request: Request<pb::ListAuditEventsRequest>,
    ) -> Answer<pb::ListAuditEventsResponse> {
        let (admin, message) = self.administering(request).await?;
        let page = paging::newest_first(message.page_size, &message.page_token)?;
        let events = self.accounts.audit_events(admin, page).await?;
        answer(pb::ListAuditEventsResponse {
            audit_events: events.items.into_iter().map(to_wire::audit_event).collect(),
            next_page_token: paging::token(events.next),
        })
    }
}
