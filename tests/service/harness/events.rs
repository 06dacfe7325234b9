//! A reader of server-sent events.

use http::Method;

use super::contract::{assert_conforms, schema_of};
use super::{TIMEOUT, Value};

pub struct Events {
    response: reqwest::Response,
    buffer: Vec<u8>,
}

impl Events {
    pub fn new(response: reqwest::Response) -> Events {
        Events {
            response,
            buffer: Vec::new(),
        }
    }

    /// The next block of lines, be it only a comment. `None` once the stream ends or breaks.
    pub async fn block(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.buffer.windows(2).position(|pair| pair == b"\n\n") {
                return Some(String::from_utf8(self.buffer.drain(..end + 2).collect()).unwrap());
            }
            self.buffer.extend(self.response.chunk().await.ok()??);
        }
    }

    /// The next event's data, or the problem in an `error` event.
    pub async fn next(&mut self) -> Option<Result<Value, Value>> {
        loop {
            let block = self.block().await?;
            let field = |name: &str| {
                block
                    .lines()
                    .find_map(|line| line.strip_prefix(name))
                    .map(str::trim)
            };
            let Some(data) = field("data:") else { continue };
            let data: Value = serde_json::from_str(data).unwrap();
            if let Some(id) = field("id:") {
                let cursor = data["cursor"].as_str().map(str::to_owned);
                assert_eq!(id, cursor.unwrap_or(data["seq"].to_string()));
            }
            if field("event:") == Some("error") {
                return Some(Err(data));
            }
            let path = self.response.url().path();
            assert_conforms(&data, schema_of(&Method::GET, path, "text/event-stream"));
            return Some(Ok(data));
        }
    }

    pub async fn event(&mut self) -> Value {
        self.next()
            .await
            .expect("the stream ended")
            .expect("the stream failed")
    }

    /// Reads on to the first event that is wanted.
    pub async fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let search = async {
            loop {
                let event = self.event().await;
                if is_wanted(&event) {
                    return event;
                }
            }
        };
        // Heartbeats keep the connection's own timeout from ever firing.
        let found = tokio::time::timeout(TIMEOUT, search).await;
        found.expect("gave up waiting for an event")
    }

    /// Reads to the end: the events, and the reason of the error if there was one.
    pub async fn rest(mut self) -> (Vec<Value>, Option<String>) {
        let mut events = Vec::new();
        while let Some(next) = self.next().await {
            match next {
                Ok(event) => events.push(event),
                Err(problem) => return (events, Some(super::text(&problem["reason"]).to_owned())),
            }
        }
        (events, None)
    }
}
