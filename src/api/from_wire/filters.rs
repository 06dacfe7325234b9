//! Which games a list is to have.

use super::{choice, small, time, variant};
use crate::accounts::plain_text;
use crate::api::pb;
use crate::api::pb::GameKind;
use crate::error::{Error, Result};
use crate::lifecycle::Stage;
use crate::store::{GameFilter, LabelFilter, RulesFilter, TermsFilter};

pub fn game_filter(request: &pb::ListGamesRequest) -> Result<GameFilter> {
    Ok(GameFilter {
        stage: stage(request.state)?,
        my_turn: request.my_turn,
        created_from: request.created_from.map(time),
        created_before: request.created_before.map(time),
        labels: label_filter(&request.label)?,
        includes_hidden: request.include_hidden,
    })
}

pub fn stage(number: i32) -> Result<Option<Stage>> {
    Ok(match choice("state", number)? {
        pb::game::State::Unspecified => None,
        pb::game::State::Waiting => Some(Stage::Waiting),
        pb::game::State::Active => Some(Stage::Active),
        pb::game::State::Finished => Some(Stage::Finished),
    })
}

pub fn label_filter(labels: &[String]) -> Result<LabelFilter> {
    let mut filter = LabelFilter::default();
    for label in labels {
        match plain_text("label", label)?.split_once('=') {
            None => filter.keys.push(label.clone()),
            Some((key, value)) => {
                let other = filter.pairs.insert(key.to_owned(), value.to_owned());
                if other.is_some_and(|other| other != value) {
                    return Err(Error::invalid("label", "one key cannot have two values"));
                }
            }
        }
    }
    Ok(filter)
}

pub fn terms_filter(
    game: i32,
    gomoku_variant: i32,
    size: Option<u32>,
    rated: Option<bool>,
) -> Result<TermsFilter> {
    let (variant, size) = (variant("variant", gomoku_variant)?, size.map(small));
    let rules = match (choice("game", game)?, variant, size) {
        (GameKind::Unspecified, None, None) => None,
        (GameKind::Gomoku, ..) | (GameKind::Unspecified, Some(_), _) => {
            Some(RulesFilter::Gomoku { variant, size })
        }
        (_, Some(_), _) => return Err(Error::invalid("variant", "only Gomoku has variants")),
        (GameKind::Go, ..) => Some(RulesFilter::Go { size }),
        (GameKind::Lianliankan, _, None) => Some(RulesFilter::Lianliankan),
        _ => {
            return Err(Error::invalid(
                "size",
                "give it with the `game` GOMOKU or GO",
            ));
        }
    };
    Ok(TermsFilter { rules, rated })
}
