//! Tengen, a stateless board-game service over gRPC and JSON.
//!
//! The interface is the protos and the command line. This library only holds the program,
//! and promises nothing: generate clients from the protos.

mod accounts;
mod api;
mod app;
mod caller;
mod cli;
mod config;
mod crosstable;
mod database;
mod error;
mod feed;
mod games;
mod gateway;
mod https;
mod jobs;
mod lifecycle;
mod local_db;
mod matching;
mod outside;
mod quotas;
mod removals;
mod reviews;
mod search;
mod server;
mod store;
mod tasks;
mod telemetry;
mod tournaments;
mod transcode;
mod watch;
mod webhooks;
mod wire;

#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use api::{HttpBody, pb as v1};
#[doc(hidden)]
pub use cli::run;
