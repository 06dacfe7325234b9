//! Messages as JSON, where they are part of a file or of a webhook's request and not an answer.

use std::sync::Arc;

use anyhow::Context;
use prost::Message;
use prost_reflect::DescriptorPool;

use super::{DESCRIPTORS, pb, to_wire};
use crate::error::{Error, Result};
use crate::transcode::Transcoder;
use crate::webhooks::Encoder;

#[derive(Clone)]
pub struct Documents {
    pub descriptors: DescriptorPool,
    event: Arc<Transcoder>,
    game: Arc<Transcoder>,
    user: Arc<Transcoder>,
}

impl Documents {
    pub fn new() -> anyhow::Result<Documents> {
        let descriptors = DescriptorPool::decode(DESCRIPTORS)?;
        let transcoder = |name: &'static str| {
            let message = descriptors.get_message_by_name(name).context(name)?;
            Transcoder::new(&message).map(Arc::new)
        };
        Ok(Documents {
            event: transcoder("tengen.v1.AppEvent")?,
            game: transcoder("tengen.v1.GameArchive")?,
            user: transcoder("tengen.v1.UserArchive")?,
            descriptors,
        })
    }

    pub fn event_encoder(&self) -> Encoder {
        let transcoder = self.event.clone();
        Box::new(move |event| json(&transcoder, &to_wire::app_event(event)))
    }

    pub(super) fn game(&self, archive: &pb::GameArchive) -> Result<Vec<u8>> {
        json(&self.game, archive)
    }

    pub(super) fn user(&self, archive: &pb::UserArchive) -> Result<Vec<u8>> {
        json(&self.user, archive)
    }
}

fn json(transcoder: &Transcoder, message: &impl Message) -> Result<Vec<u8>> {
    transcoder
        .json(&message.encode_to_vec())
        .map_err(Error::internal)
}
