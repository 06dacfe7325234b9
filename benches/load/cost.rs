//! The CPU time of the replicas and of PostgreSQL.

use std::fmt;
use std::fs;

use anyhow::{Context, Result};

use crate::replica::{Replica, Rig};

/// In microseconds.
#[derive(Clone, Copy)]
pub struct Cpu {
    pub replicas: f64,
    pub postgres: f64,
}

impl Cpu {
    /// All that these replicas and the rig's PostgreSQL have used so far.
    pub fn used(rig: &Rig, replicas: &[&Replica]) -> Result<Cpu> {
        let seconds = replicas.iter().map(|replica| replica.cpu_seconds());
        Ok(Cpu {
            replicas: seconds.sum::<Result<f64>>()? * 1e6,
            postgres: seconds_with_children(rig.postmaster)? * 1e6,
        })
    }

    pub fn per_move(self, before: Cpu, moves: usize) -> Cpu {
        Cpu {
            replicas: (self.replicas - before.replicas) / moves as f64,
            postgres: (self.postgres - before.postgres) / moves as f64,
        }
    }

    pub fn total(self) -> f64 {
        self.replicas + self.postgres
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (total, replicas, postgres) = (self.total(), self.replicas, self.postgres);
        write!(
            f,
            "{total:.0} µs of CPU a move (replica {replicas:.0}, PostgreSQL {postgres:.0})"
        )
    }
}

/// The fields of `/proc/PID/stat` after the program's name.
fn stat(process: impl fmt::Display) -> Result<Vec<String>> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, fields) = stat.rsplit_once(") ").context("an unknown format")?;
    Ok(fields.split(' ').map(str::to_owned).collect())
}

/// Linux counts these fields in hundredths of a second.
fn seconds(fields: &[String]) -> f64 {
    let ticks = fields.iter().filter_map(|field| field.parse::<f64>().ok());
    ticks.sum::<f64>() / 100.0
}

pub fn own_seconds(process: u32) -> Result<f64> {
    Ok(seconds(&stat(process)?[11..13]))
}

/// With the children that have ended, and those that still run.
fn seconds_with_children(parent: u32) -> Result<f64> {
    let processes = fs::read_dir("/proc")?.flatten();
    let running =
        processes.filter_map(|entry| stat(entry.file_name().to_str()?.parse::<u32>().ok()?).ok());
    let children = running.filter(|fields| fields[1] == parent.to_string());
    let of_children: f64 = children.map(|fields| seconds(&fields[11..13])).sum();
    Ok(of_children + seconds(&stat(parent)?[11..15]))
}
