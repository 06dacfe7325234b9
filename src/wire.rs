//! What the transports and the services agree on beyond the protos.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;

pub const MOST_REQUEST_BYTES: usize = 64 << 10;
pub const MOST_FILE_BYTES: usize = tengen_records::MOST_BYTES;

/// What gRPC puts before each message: a flag for compression, then the length.
pub const FRAME_PREFIX: usize = 5;

/// Response metadata of a stream that has nothing more to send, ever.
pub const STREAM_ENDED: &str = "x-stream-ended";

/// A request extension of a call over HTTP: the form that its `Accept` asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Representation {
    Json,
    Text,
}

/// A response extension: the answer as [`Representation::Text`], where an RPC has such a form.
#[derive(Clone)]
pub struct PlainText(pub String);

/// A request extension: where the call comes from, behind any trusted proxies.
#[derive(Clone, Copy, Debug)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    pub fn of(request: &http::Extensions) -> IpAddr {
        let known = request.get::<ClientAddress>();
        known.map_or(Ipv4Addr::UNSPECIFIED.into(), |address| address.0)
    }
}

/// A request extension: the id under which the log has the call.
#[derive(Clone, Default)]
pub struct RequestId(pub Box<str>);

impl RequestId {
    pub fn of(request: &http::Extensions) -> RequestId {
        request.get().cloned().unwrap_or_default()
    }
}

/// A request extension that lives until the last byte of the answer has been written. So a caller
/// who does not read its answers keeps the places that it took, and can pile up no more.
#[derive(Clone)]
pub struct Delivery(Arc<Kept>);

struct Kept {
    things: Mutex<Vec<Box<dyn Send>>>,
    connection: watch::Sender<u64>,
}

/// Keeps a connection from being closed as idle.
pub struct InUse {
    _connection: watch::Receiver<u64>,
}

impl Delivery {
    /// `connection` counts the things that were kept, and has a receiver for as long as any is.
    pub fn new(connection: watch::Sender<u64>) -> Delivery {
        Delivery(Arc::new(Kept {
            things: Mutex::default(),
            connection,
        }))
    }

    pub fn keep(&self, thing: impl Send + 'static) {
        let kept = (thing, self.in_use());
        self.0.things.lock().push(Box::new(kept));
    }

    pub fn in_use(&self) -> InUse {
        self.0.connection.send_modify(|count| *count += 1);
        InUse {
            _connection: self.0.connection.subscribe(),
        }
    }
}
