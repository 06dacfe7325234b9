//! Which engine does a piece of work: the one that was named, the operator's default, or the built-in one.

use std::sync::Arc;

use tengen_engine::Level;

use super::Search;
use crate::error::{Error, Result};
use crate::lifecycle::{BUILT_IN_ENGINE, EnginePlayer, Millis, Start};
use crate::outside::{Engine, Use};

pub const USUAL_THOUGHT: Millis = Millis(1000);
pub const LONGEST_THOUGHT: Millis = Millis(10_000);
pub const USUAL_LEVEL: u8 = 3;

#[derive(Clone)]
pub enum Chosen {
    BuiltIn,
    Outside(Arc<Engine>),
}

impl Chosen {
    pub fn name(&self) -> &str {
        match self {
            Chosen::BuiltIn => BUILT_IN_ENGINE,
            Chosen::Outside(engine) => engine.name(),
        }
    }
}

/// An opponent as a request has it.
#[derive(Clone, Debug)]
pub struct WantedEngine {
    /// Empty for the default.
    pub name: String,
    /// Where the request has the engine.
    pub field: String,
    /// From 1 to 8.
    pub level: Option<u8>,
    pub think: Option<Millis>,
    pub is_adaptive: bool,
}

impl WantedEngine {
    /// The engine of an earlier game, once more.
    pub fn as_before(engine: EnginePlayer, name: Option<&str>, is_adaptive: bool) -> WantedEngine {
        let has_own_time = engine.think != usual_thought(engine.level);
        WantedEngine {
            name: name.unwrap_or(BUILT_IN_ENGINE).to_owned(),
            field: "engine".to_owned(),
            level: Some(engine.level),
            think: has_own_time.then_some(engine.think),
            is_adaptive,
        }
    }
}

/// A lower level stops at its amount of work; a tight time would let load weaken it.
fn usual_thought(level: u8) -> Millis {
    match Level::new(level) {
        Some(Level::STRONGEST) => USUAL_THOUGHT,
        _ => LONGEST_THOUGHT,
    }
}

impl Search {
    pub fn outside_engines(&self) -> &[Arc<Engine>] {
        self.outside.engines()
    }

    pub fn outside_engine(&self, name: &str) -> Option<Chosen> {
        self.outside.named(name).cloned().map(Chosen::Outside)
    }

    /// The engine for a request whose field `engine` is `name`, which may be empty.
    pub fn choose(&self, name: &str, wanted: Use, start: &Start) -> Result<Chosen> {
        let chosen = self.find(name, wanted, start);
        chosen.map_err(|cause| Error::invalid("engine", cause))
    }

    /// The player for a new game, and its name if it is an outside engine.
    pub async fn opponent(
        &self,
        wanted: WantedEngine,
        start: &Start,
    ) -> Result<(EnginePlayer, Option<String>)> {
        let invalid = |cause| Error::invalid(&format!("{}.name", wanted.field), cause);
        let outside = match self.find(&wanted.name, Use::Play, start).map_err(invalid)? {
            Chosen::BuiltIn => None,
            Chosen::Outside(engine) if !engine.refuses(start).await => Some(engine),
            Chosen::Outside(_) if wanted.name.is_empty() => None,
            Chosen::Outside(_) => {
                let cause = format!("{} refuses this `size` or `variant`", wanted.name);
                return Err(invalid(cause));
            }
        };
        let level = match &outside {
            Some(engine) if !engine.has_levels() => Level::STRONGEST.number(),
            _ => wanted.level.unwrap_or(USUAL_LEVEL),
        };
        let think = wanted.think.unwrap_or(usual_thought(level));
        let name = outside.map(|engine| engine.name().to_owned());
        Ok((EnginePlayer { level, think }, name))
    }

    /// A default that cannot take this game gives way to the built-in engine.
    pub(super) fn default_for(&self, wanted: Use, start: &Start) -> Chosen {
        let suits = |engine: &&Arc<Engine>| {
            engine.default_for().contains(&wanted) && engine.check(start).is_ok()
        };
        let engine = self.outside.engines().iter().find(suits);
        engine.cloned().map_or(Chosen::BuiltIn, Chosen::Outside)
    }

    fn find(&self, name: &str, wanted: Use, start: &Start) -> Result<Chosen, String> {
        let engine = match (name, self.outside.named(name)) {
            ("", _) => return Ok(self.default_for(wanted, start)),
            (BUILT_IN_ENGINE, _) => return Ok(Chosen::BuiltIn),
            (_, Some(engine)) => engine,
            (_, None) => {
                let others = self.outside.engines().iter().map(|engine| engine.name());
                let names: Vec<&str> = [BUILT_IN_ENGINE].into_iter().chain(others).collect();
                let names = names.join(", ");
                return Err(format!("no engine has this name: give one of {names}"));
            }
        };
        if !engine.uses().contains(&wanted) {
            return Err(format!("{name} can only be an opponent"));
        }
        match engine.check(start) {
            Ok(()) => Ok(Chosen::Outside(engine.clone())),
            Err(what) => Err(format!("{name} does not play {what}")),
        }
    }
}
