//! What the transports and the services agree on beyond the protos.

use std::net::IpAddr;

pub const MOST_REQUEST_BYTES: usize = 64 << 10;
pub const MOST_FILE_BYTES: usize = tengen_records::MOST_BYTES;

/// What gRPC puts before each message: a flag for compression, then the length.
pub const FRAME_PREFIX: usize = 5;

/// Response metadata of a stream that has nothing more to send, ever.
pub const STREAM_ENDED: &str = "x-stream-ended";

/// A request extension: where the call comes from, behind any trusted proxies.
#[derive(Clone, Copy, Debug)]
pub struct ClientAddress(pub IpAddr);
