//! The service from outside: the real binary, on a real PostgreSQL, with a database for each test.
//!
//! Tests that need nginx, Traefik or grpcurl are marked `ignore`; run them with `-- --ignored`.

mod harness;

mod access;
mod account_retries;
mod accounts;
mod acting;
mod admin;
mod app_games;
mod apps;
mod archives;
mod blocks;
mod caches;
mod clocks;
mod contract;
mod deletion;
mod download;
mod engine_games;
mod failover;
mod fairness;
mod faults;
mod feed;
mod finding;
mod gateways;
mod go;
mod jobs;
mod layers;
mod lianliankan;
mod limits;
mod links;
mod manual;
mod oidc;
mod openings;
mod people;
mod positions;
mod private_database;
mod privileges;
mod process;
mod ratings;
mod records;
mod releases;
mod replicas;
mod retries;
mod reviews;
mod streams;
mod telemetry;
mod terminal;
mod tls;
mod traces;
mod transports;
mod upgrade;
mod web;
mod webhook_faults;
mod webhooks;
