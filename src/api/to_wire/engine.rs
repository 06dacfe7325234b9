//! The engines on offer.

use std::sync::Arc;

use super::rules::{ko, scoring, variant};
use crate::api::pb;
use crate::api::pb::GameKind;
use crate::api::pb::offered_engine::{Game, Use as Wire};
use crate::lifecycle::BUILT_IN_ENGINE;
use crate::outside::{Engine, Repertoire, Use};

pub fn engines(outside: &[Arc<Engine>]) -> pb::ListEnginesResponse {
    let tiles = Game {
        game: GameKind::Lianliankan.into(),
        ..Game::default()
    };
    let built_in = pb::OfferedEngine {
        name: BUILT_IN_ENGINE.to_owned(),
        games: vec![
            game(Repertoire::all_gomoku()),
            game(Repertoire::all_go()),
            tiles,
        ],
        uses: uses(&Use::ALL),
        default_for: uses(&Use::ALL),
        has_levels: true,
    };
    let others = outside.iter().map(|engine| pb::OfferedEngine {
        name: engine.name().to_owned(),
        games: vec![game(engine.repertoire())],
        uses: uses(engine.uses()),
        default_for: uses(engine.default_for()),
        has_levels: engine.has_levels(),
    });
    pb::ListEnginesResponse {
        engines: [built_in].into_iter().chain(others).collect(),
    }
}

fn game(repertoire: Repertoire) -> Game {
    match repertoire {
        Repertoire::Gomoku { sizes, variants } => Game {
            game: GameKind::Gomoku.into(),
            sizes: sizes.into_iter().map(u32::from).collect(),
            variants: variants.into_iter().map(variant).collect(),
            ..Game::default()
        },
        Repertoire::Go {
            sizes,
            scorings,
            kos,
            allows_suicide,
            ..
        } => Game {
            game: GameKind::Go.into(),
            sizes: sizes.into_iter().map(u32::from).collect(),
            scorings: scorings.into_iter().map(scoring).collect(),
            kos: kos.into_iter().map(ko).collect(),
            allow_suicide: allows_suicide,
            ..Game::default()
        },
    }
}

fn uses(uses: &[Use]) -> Vec<i32> {
    let wire = |each: &Use| match each {
        Use::Play => Wire::Play,
        Use::Analysis => Wire::Analysis,
        Use::Review => Wire::Review,
        Use::Scoring => Wire::Scoring,
    };
    uses.iter().map(wire).map(i32::from).collect()
}
