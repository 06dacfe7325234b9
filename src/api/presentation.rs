//! Answering with a game: as a message, also as text for who asks, and with a tag for who polls.

use prost::Message;
use sha2::{Digest, Sha256};
use tonic::metadata::MetadataValue;
use tonic::{Request, Response};

use super::{Answer, game_text, pb, to_wire};
use crate::games::Update;
use crate::lifecycle::UserId;
use crate::store::StoredGame;
use crate::wire::{PlainText, Representation};

/// What a caller over HTTP has asked for. `None` over gRPC.
#[derive(Clone, Copy)]
pub struct Presentation(Option<Representation>);

impl Presentation {
    pub fn of<T>(request: &Request<T>) -> Presentation {
        Presentation(request.extensions().get().copied())
    }

    /// `shown` is `stored` as the caller may see it.
    pub fn game(self, stored: &StoredGame, shown: pb::Game) -> Answer<pb::Game> {
        let text = self.text(|| game_text::game(stored, &shown, &[]));
        Ok(with_text(shown, text))
    }

    pub fn update(self, update: &Update, viewer: UserId) -> Answer<pb::GameUpdate> {
        let shown = to_wire::update(update, viewer);
        let game = shown.game.as_ref();
        let text = game
            .and_then(|game| self.text(|| game_text::game(&update.stored, game, &shown.events)));
        Ok(with_text(shown, text))
    }

    /// The same as [`Presentation::game`], with an `ETag`.
    pub fn tagged(self, stored: &StoredGame, shown: pb::Game) -> Answer<pb::Game> {
        let tag = self.0.map(|representation| tag(&shown, representation));
        let mut response = self.game(stored, shown)?;
        if let Some(Ok(tag)) = tag.map(MetadataValue::try_from) {
            response.metadata_mut().insert("etag", tag);
        }
        Ok(response)
    }

    fn text(self, write: impl FnOnce() -> String) -> Option<PlainText> {
        (self.0 == Some(Representation::Text)).then(|| PlainText(write()))
    }
}

fn with_text<T>(message: T, text: Option<PlainText>) -> Response<T> {
    let mut response = Response::new(message);
    if let Some(text) = text {
        response.extensions_mut().insert(text);
    }
    response
}

/// A hash of all that the caller sees, since a name or a deadline can change without an event.
/// The tag is weak: it leaves out what only counts the time that has passed.
fn tag(shown: &pb::Game, representation: Representation) -> String {
    let mut game = pb::Game {
        server_time: None,
        ..shown.clone()
    };
    let clocks = game.seats.iter_mut().filter_map(|seat| seat.clock.as_mut());
    for running in clocks.filter(|clock| clock.deadline_time.is_some()) {
        *running = pb::Clock {
            deadline_time: running.deadline_time,
            ..pb::Clock::default()
        };
    }
    let hash = Sha256::new().chain_update([representation as u8]);
    let hash = hash.chain_update(game.encode_to_vec()).finalize();
    let digits: String = hash[..12]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("W/\"{digits}\"")
}
