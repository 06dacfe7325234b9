//! Tengen, a stateless board-game service over gRPC and JSON.
//!
//! The interface is the protos and the command line. This library only holds the program,
//! and promises nothing: generate clients from the protos.

mod accounts;
mod allocator;
mod api;
mod app;
mod caller;
mod cli;
mod config;
mod database;
mod error;
mod game;
mod gateway;
mod local_db;
mod play;
mod quotas;
mod server;
mod store;
mod telemetry;
mod wire;

#[doc(hidden)]
pub use api::{HttpBody, pb as v1};
#[doc(hidden)]
pub use cli::run;
