//! KataGo's bare network, asked over GTP what it makes of a position.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use tengen_rules::go::{Rules, Scoring};
use tengen_rules::{Color, Move};

use super::games::{Label, rarity};
use crate::go::player::Player;

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Teacher {
    katago: Player,
    points: usize,
}

impl Teacher {
    pub fn start(command: &str, size: u8) -> Result<Teacher> {
        let katago = Player::start(command, Rules::new(size), PATIENCE);
        Ok(Teacher {
            katago: katago.with_context(|| format!("setting up {command}"))?,
            points: usize::from(size).pow(2),
        })
    }

    pub fn new_game(&mut self, rules: Rules) -> Result<()> {
        let (scoring, tax) = match rules.scoring {
            Scoring::Area => ("AREA", "NONE"),
            Scoring::Territory => ("TERRITORY", "SEKI"),
        };
        // Without `friendlyPassOk`, it would take a second pass to leave every stone alive.
        let terms = json!({
            "ko": "SIMPLE", "scoring": scoring, "tax": tax, "suicide": false,
            "hasButton": false, "whiteHandicapBonus": "0", "friendlyPassOk": true,
        });
        self.katago.set_up(rules)?;
        let command = format!("kata-set-rules {terms}");
        self.katago.ask(&command).map(drop)
    }

    pub fn tell(&mut self, color: Color, played: Move) -> Result<()> {
        self.katago.tell(color, played)
    }

    /// `symmetry`, from 0 to 7, turns the board that the network sees, and not its answer.
    pub fn label(&mut self, komi: f32, symmetry: u8) -> Result<Label> {
        self.katago.ask(&format!("komi {komi}"))?;
        let answer = self.katago.ask(&format!("kata-raw-nn {symmetry}"))?;
        read_label(&answer, komi, self.points)
    }
}

fn read_label(answer: &str, komi: f32, points: usize) -> Result<Label> {
    let words: Vec<&str> = answer.split_whitespace().collect();
    let numbers = |name: &str, count: usize| -> Result<Vec<f32>> {
        let start = words.iter().position(|&word| word == name);
        let found = start.and_then(|start| words.get(start + 1..=start + count));
        let found = found.with_context(|| format!("KataGo's answer has no whole {name}"))?;
        found.iter().map(|word| Ok(word.parse()?)).collect()
    };
    let number = |name: &str| anyhow::Ok(numbers(name, 1)?[0]);
    // An illegal move's probability is not a number.
    let policy = numbers("policy", points)?.into_iter();
    let policy = policy.chain([number("policyPass")?]);
    let ownership = numbers("whiteOwnership", points)?.into_iter();
    Ok(Label {
        komi,
        win: 0.5 + 0.5 * (number("whiteLoss")? - number("whiteWin")?),
        lead: -number("whiteLead")?,
        policy: policy.map(|odds| rarity(odds.max(0.0))).collect(),
        ownership: ownership.map(|own| (-127.0 * own).round() as i8).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANSWER: &str = "symmetry 0 whiteWin 0.7 whiteLoss 0.2 noResult 0.1 whiteLead 3.5 \
        policy 0.5 NAN policyPass 0.000000 whiteOwnership 1.0 -0.5";

    #[test]
    fn an_answer_is_turned_to_blacks_side() {
        let label = read_label(ANSWER, 6.5, 2).unwrap();
        assert_eq!((label.komi, label.win, label.lead), (6.5, 0.25, -3.5));
        assert_eq!(label.policy, [11, 255, 255]);
        assert_eq!(label.ownership, [-127, 64]);
    }

    #[test]
    fn an_answer_that_is_cut_short_is_refused() {
        let error = read_label(ANSWER.trim_end_matches("-0.5"), 6.5, 2).unwrap_err();
        assert!(error.to_string().contains("whiteOwnership"), "{error}");
    }
}
