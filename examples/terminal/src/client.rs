//! The calls: signing in, and changing a game in a way that is safe to repeat.

use std::time::Duration;

use anyhow::{Context, Result};
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Response, Status};
use uuid::Uuid;

use crate::v1::auth_service_client::AuthServiceClient;
use crate::v1::game_service_client::GameServiceClient;
use crate::v1::game_update::ReplyState;
use crate::v1::*;

const MOST_TRIES: u32 = 5;

pub struct Client {
    channel: Channel,
    session: Session,
}

impl Client {
    pub async fn guest(address: String) -> Result<Client> {
        let endpoint = Endpoint::try_from(format!("http://{address}"))?;
        let channel = endpoint.connect().await;
        let channel = channel.with_context(|| format!("is Tengen running at {address}?"))?;
        let mut auth = AuthServiceClient::new(channel.clone());
        let session = auth.create_guest(CreateGuestRequest::default()).await?;
        let session = session.into_inner();
        Ok(Client { channel, session })
    }

    pub async fn create(&mut self, rules: GomokuRules, level: u32) -> Result<Game, Status> {
        let engine = Engine {
            level: Some(level),
            ..Engine::default()
        };
        let request = CreateGameRequest {
            rules: Some(Rules {
                game: Some(rules::Game::Gomoku(rules)),
            }),
            opponent: Some(Opponent {
                kind: Some(opponent::Kind::Engine(engine)),
            }),
            request_id: Uuid::new_v4().to_string(),
            ..Default::default()
        };
        self.insist(&request, async |games, request| {
            games.create_game(request).await
        })
        .await
    }

    pub async fn read(&mut self, game: &Game) -> Result<Game, Status> {
        let request = GetGameRequest {
            game_id: game.id.clone(),
        };
        self.insist(&request, async |games, request| {
            games.get_game(request).await
        })
        .await
    }

    /// Gives the game with the engine's reply in it.
    pub async fn play(&mut self, game: &Game, point: &str) -> Result<Game, Status> {
        let request = PlayMoveRequest {
            game_id: game.id.clone(),
            request_id: Uuid::new_v4().to_string(),
            expected_version: Some(game.position_version),
            action: Some(play_move_request::Action::Point(point.to_owned())),
            ..Default::default()
        };
        // A repeat plays nothing, and waits for the reply again.
        loop {
            let update = self
                .insist(&request, async |games, request| {
                    games.play_move(request).await
                })
                .await?;
            if update.reply_state() != ReplyState::Pending {
                return Ok(update.game.unwrap_or_default());
            }
        }
    }

    pub async fn undo(&mut self, game: &Game) -> Result<Game, Status> {
        let request = UndoMoveRequest {
            game_id: game.id.clone(),
            request_id: Uuid::new_v4().to_string(),
            expected_version: Some(game.position_version),
        };
        let update = self
            .insist(&request, async |games, request| {
                games.undo_move(request).await
            })
            .await?;
        Ok(update.game.unwrap_or_default())
    }

    /// Repeats a call whose fate is unknown, which its `request_id` makes harmless.
    async fn insist<Q: Clone, A>(
        &mut self,
        message: &Q,
        call: impl AsyncFn(&mut GameServiceClient<Channel>, Request<Q>) -> Result<Response<A>, Status>,
    ) -> Result<A, Status> {
        let mut games = GameServiceClient::new(self.channel.clone());
        let mut tries = 0;
        loop {
            let mut request = Request::new(message.clone());
            request
                .metadata_mut()
                .insert("authorization", self.bearer()?);
            let status = match call(&mut games, request).await {
                Ok(response) => return Ok(response.into_inner()),
                Err(status) => status,
            };
            tries += 1;
            match status.code() {
                _ if tries == MOST_TRIES => return Err(status),
                Code::Unauthenticated => self.refresh().await?,
                // A connection that breaks shows as any of these.
                Code::Unavailable | Code::Unknown | Code::Cancelled => {
                    tokio::time::sleep(Duration::from_millis(250 << tries)).await;
                }
                _ => return Err(status),
            }
        }
    }

    async fn refresh(&mut self) -> Result<(), Status> {
        let refresh_token = self.session.refresh_token.clone();
        let mut auth = AuthServiceClient::new(self.channel.clone());
        self.session = auth
            .refresh(RefreshRequest { refresh_token })
            .await?
            .into_inner();
        Ok(())
    }

    fn bearer(&self) -> Result<AsciiMetadataValue, Status> {
        let header = format!("Bearer {}", self.session.access_token).parse();
        header.map_err(|_| Status::internal("the access token is not ASCII"))
    }
}
