//! gRPC's framing of messages within a body.

use axum::body::Body;
use bytes::{Buf, Bytes, BytesMut};
use http::HeaderMap;
use http_body_util::BodyExt;
use tonic::{Code, Status};

use crate::error::Error;
use crate::wire::FRAME_PREFIX;

pub fn frame(message: &[u8]) -> Vec<u8> {
    [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat()
}

/// The messages of a gRPC response.
pub struct Frames {
    body: Body,
    buffer: BytesMut,
}

impl Frames {
    /// Fails with the call's status, if that came in the head.
    pub fn new(head: &HeaderMap, body: Body) -> Result<Frames, Status> {
        check_status(head)?;
        Ok(Frames {
            body,
            buffer: BytesMut::new(),
        })
    }

    /// The message that every answer which is no stream of events begins with.
    pub async fn first(&mut self) -> Result<Bytes, Status> {
        let first = self.next().await?;
        Ok(first.ok_or_else(|| Error::internal("an RPC gave no answer"))?)
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>, Status> {
        loop {
            if let Some(&[_, a, b, c, d]) = self.buffer.first_chunk::<FRAME_PREFIX>()
                && let length = u32::from_be_bytes([a, b, c, d]) as usize
                && self.buffer.len() >= FRAME_PREFIX + length
            {
                self.buffer.advance(FRAME_PREFIX);
                let message = self.buffer.split_to(length).freeze();
                if self.buffer.is_empty() {
                    self.buffer = BytesMut::new();
                }
                return Ok(Some(message));
            }
            let Some(frame) = self.body.frame().await else {
                return Ok(None);
            };
            let frame = frame.map_err(Error::internal)?;
            frame.trailers_ref().map(check_status).transpose()?;
            self.buffer
                .extend_from_slice(&frame.into_data().unwrap_or_default());
        }
    }
}

fn check_status(headers: &HeaderMap) -> Result<(), Status> {
    match Status::from_header_map(headers) {
        Some(status) if status.code() != Code::Ok => Err(status),
        _ => Ok(()),
    }
}
