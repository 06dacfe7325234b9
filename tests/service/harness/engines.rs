//! A file of outside engines, and the stand-ins that it names.

use std::fs;

use tempfile::TempDir;

use super::{Replica, Settings, Value, World, eventually, json, plus};

pub struct Engines {
    folder: TempDir,
    text: String,
}

impl Engines {
    pub fn new() -> Engines {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("stand_in.sh"),
            include_str!("stand_in.sh"),
        )
        .unwrap();
        let text = String::new();
        Engines { folder, text }
    }

    /// `more` holds further lines of its table.
    pub fn with(mut self, name: &str, protocol: &str, command: &[&str], more: &str) -> Engines {
        let command = json!(command);
        self.text += &format!("[{name}]\nprotocol = '{protocol}'\ncommand = {command}\n{more}\n");
        self
    }

    /// A stand-in that is named for its protocol.
    pub fn stand_in(self, protocol: &str, more: &str) -> Engines {
        self.with(protocol, protocol, &["sh", "stand_in.sh", protocol], more)
    }

    pub async fn replica(&self, world: &World, settings: Settings<'_>) -> Replica {
        let path = self.folder.path().join("engines.toml");
        fs::write(&path, &self.text).unwrap();
        let file = [("TENGEN_ENGINES", path.to_str().unwrap())];
        world.replica(&[settings, &file].concat()).await
    }

    pub async fn serve(&self, settings: Settings<'_>) -> (World, Replica) {
        let world = World::new().await;
        let replica = self.replica(&world, settings).await;
        (world, replica)
    }

    /// Says what a stand-in does at each of its next searches, and forgets what it has heard.
    pub fn script(&self, name: &str, acts: &[&str]) {
        let path = |kind| self.folder.path().join(format!("{name}.{kind}"));
        fs::write(path("acts"), acts.join("\n") + "\n").unwrap();
        fs::write(path("heard"), "").unwrap();
    }

    /// The lines of a stand-in's `heard`, `pids` or `env`.
    pub fn lines(&self, name: &str, kind: &str) -> Vec<String> {
        let text = fs::read_to_string(self.folder.path().join(format!("{name}.{kind}")));
        text.unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect()
    }

    /// Waits until a stand-in has heard a line that holds `part`, and gives the last such line.
    pub async fn heard(&self, name: &str, part: &str) -> String {
        eventually(part, async || {
            let mut lines = self.lines(name, "heard").into_iter();
            lines.rfind(|line| line.contains(part))
        })
        .await
    }

    /// The stand-in's processes, and their children, that are alive.
    pub fn living(&self, name: &str) -> Vec<String> {
        let state = |pid: &String| fs::read_to_string(format!("/proc/{pid}/stat"));
        let mut pids = self.lines(name, "pids");
        pids.retain(|pid| state(pid).is_ok_and(|state| !state.contains(") Z ")));
        pids
    }
}

pub fn against(name: &str, rules: Value) -> Value {
    json!({"rules": rules, "opponent": {"engine": {"name": name, "think_ms": 50}}})
}

pub fn small_go() -> Value {
    json!({"go": {"size": 5}})
}

/// A stand-in KataGo's act on a 5×5 board. The chance and the lead are Black's.
pub fn report(point: &str, chance: f64, lead: f64, more: Value) -> String {
    let best =
        json!({"move": point, "order": 0, "winrate": chance, "scoreLead": lead, "pv": [point]});
    let usual = json!({"moveInfos": [best], "rootInfo": {"visits": 50}, "ownership": vec![0; 25]});
    let text = plus(usual, more).to_string();
    text[1..text.len() - 1].to_owned()
}
