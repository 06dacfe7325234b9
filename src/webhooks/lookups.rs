//! Resolving the names in webhooks' URLs.
//!
//! The system's resolver blocks, and cannot be cancelled. On the runtime's few blocking threads, one
//! app's silent name server would hold up sign-ins and every other webhook. So each name has a thread
//! of its own, which all who wait for that name share.

use std::collections::HashMap;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::Shared;
use parking_lot::Mutex;
use tokio::sync::oneshot;

const MOST_NAMES_AT_ONCE: usize = 1024;

type Answer = Result<Vec<SocketAddr>, String>;

#[derive(Clone)]
pub struct Lookups {
    resolve: fn(&str) -> io::Result<Vec<SocketAddr>>,
    running: Arc<Mutex<HashMap<String, Shared<oneshot::Receiver<Answer>>>>>,
}

impl Lookups {
    pub fn new() -> Lookups {
        Lookups {
            resolve: |name| Ok((name, 0).to_socket_addrs()?.collect()),
            running: Arc::default(),
        }
    }

    pub async fn addresses(&self, name: &str) -> Answer {
        let answer = self.join(name).map_err(|cause| cause.to_string())?;
        answer.await.map_err(|cause| cause.to_string())?
    }

    /// The running lookup of `name`, which is started if there is none.
    fn join(&self, name: &str) -> io::Result<Shared<oneshot::Receiver<Answer>>> {
        let mut running = self.running.lock();
        if let Some(answer) = running.get(name) {
            return Ok(answer.clone());
        }
        if running.len() == MOST_NAMES_AT_ONCE {
            return Err(io::Error::other("too many names are being resolved"));
        }
        let (sender, answer) = oneshot::channel();
        let (lookups, wanted) = (self.clone(), name.to_owned());
        std::thread::Builder::new()
            .name("lookup".to_owned())
            .spawn(move || {
                let found = (lookups.resolve)(&wanted).map_err(|cause| cause.to_string());
                lookups.running.lock().remove(&wanted);
                let _ = sender.send(found);
            })?;
        Ok(running
            .entry(name.to_owned())
            .or_insert(answer.shared())
            .clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn names_that_never_resolve_take_one_thread_each_and_hold_up_no_other() {
        let lookups = Lookups {
            resolve: |name| {
                while name.starts_with("silent") {
                    std::thread::park();
                }
                Ok(vec![([127, 0, 0, 1], 0).into()])
            },
            ..Lookups::new()
        };
        for number in 0..200 {
            let name = format!("silent{}", number % 40);
            assert!(lookups.addresses(&name).now_or_never().is_none());
        }
        assert_eq!(lookups.addresses("quick").await.unwrap().len(), 1);
        assert_eq!(lookups.running.lock().len(), 40);
    }
}
