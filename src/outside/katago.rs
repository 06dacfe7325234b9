//! KataGo's analysis protocol: a line of JSON for each query, and one for its answer.
//!
//! The queries are `katago-analysis`'s. Its launcher is not used, since that fixes the command line
//! and passes the environment on, and nor are its answers, which need fields that older KataGos lack.

use std::time::Duration;

use katago_analysis::engine::{AnalysisRequest, Request};
use katago_analysis::{self as kata, Config, Player};
use serde::Deserialize;
use serde_json::Value;
use tengen_engine::go::{Analysis, Candidate};
use tengen_rules::Color;
use tengen_rules::go::{Ko, Rules, Scoring};

use super::file::Settings;
use super::go_game::GoGame;
use super::pool::{Question, Session};
use super::process::{Fault, Process};

/// KataGo refuses a larger komi either way.
pub const MOST_KOMI: f64 = 150.0;

/// The first visit is to the position itself, and names no move.
const FEWEST_VISITS: u32 = 2;

pub struct KataGo {
    /// The id of the last query.
    query: u64,
}

impl Session for KataGo {
    const CAN_INTERRUPT: bool = true;

    async fn open(process: &mut Process, _: &Settings) -> Result<KataGo, Fault> {
        let katago = KataGo { query: 0 };
        send(process, &Request::QueryVersion { id: katago.id() }).await?;
        katago.answer(process).await?;
        Ok(katago)
    }

    async fn interrupt(&mut self, process: &mut Process) -> bool {
        let terminate = Request::Terminate {
            id: "stop".to_owned(),
            terminate_id: self.id(),
            turn_numbers: None,
        };
        // A query that is stopped is still answered.
        send(process, &terminate).await.is_ok() && self.answer(process).await.is_ok()
    }
}

impl KataGo {
    fn id(&self) -> String {
        self.query.to_string()
    }

    /// The final answer to the last query.
    async fn answer(&self, process: &mut Process) -> Result<Value, Fault> {
        loop {
            let line = process.receive().await?;
            let Ok(message @ Value::Object(_)) = serde_json::from_str(&line) else {
                continue;
            };
            let has = |key| message.get(key).is_some();
            // It warns when its network makes it change the rules.
            if has("error") || has("warning") && message["field"] == "rules" {
                return Err(Fault::Unexpected(message.to_string()));
            }
            if message["id"] == self.id() && !has("warning") && message["isDuringSearch"] != true {
                return Ok(message);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A wide search, with each point's owner.
    Analyse,
    Play,
    /// To play, and to capture dead stones before passing.
    CleanUp,
}

/// A search, which ends at its time or its visits.
pub struct Query {
    pub game: GoGame,
    pub aim: Aim,
    pub time: Duration,
    pub visits: Option<u32>,
    pub lines: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    move_infos: Vec<MoveInfo>,
    root_info: RootInfo,
    #[serde(default)]
    ownership: Vec<f32>,
}

/// Its figures are Black's.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MoveInfo {
    #[serde(rename = "move")]
    name: String,
    order: u32,
    winrate: f32,
    score_lead: f32,
    pv: Vec<String>,
}

#[derive(Deserialize)]
struct RootInfo {
    visits: u64,
}

impl Query {
    fn request(&self, id: String) -> Request {
        let (game, size) = (&self.game, self.game.rules().size);
        let told = |(color, point)| (player(color), point);
        let mut settings = Config::new()
            .with("reportAnalysisWinratesAs", "BLACK")
            .with_max_time(self.time.as_secs_f64());
        if self.aim != Aim::Analyse {
            settings = settings
                .with("wideRootNoise", 0.0)
                .with_ignore_pre_root_history(false);
        }
        let rules = rules(game.rules(), self.aim == Aim::CleanUp);
        let moves = game.moves().into_iter().map(told).collect();
        Request::Analyze(AnalysisRequest {
            komi: Some(game.rules().compensation()),
            initial_stones: Some(game.first_stones().map(told).collect()),
            initial_player: Some(player(game.first_color())),
            max_visits: Some(
                self.visits
                    .unwrap_or(u32::MAX)
                    .clamp(FEWEST_VISITS, 1 << 30),
            ),
            include_ownership: self.aim == Aim::Analyse,
            override_settings: Some(settings),
            ..AnalysisRequest::new(id, rules, size, size, moves)
        })
    }

    fn candidate(&self, info: &MoveInfo) -> Result<Candidate, Fault> {
        let played = self.game.legal_move(&info.name)?;
        let mut position = self.game.position.clone();
        let (notation, chance) = (position.rules().notation(), info.winrate.clamp(0.0, 1.0));
        let win_probability = match position.to_move() {
            Color::Black => chance,
            Color::White => 1.0 - chance,
        };
        let rest = info.pv.iter().skip(1);
        let rest = rest.map_while(|name| notation.parse_move(name).ok());
        let line = [played].into_iter().chain(rest);
        Ok(Candidate {
            played,
            win_probability,
            line: line
                .take_while(|&next| position.play(next).is_ok())
                .collect(),
        })
    }
}

impl Question<KataGo> for Query {
    type Answer = Analysis;

    fn time(&self) -> Duration {
        self.time
    }

    async fn ask(&self, katago: &mut KataGo, process: &mut Process) -> Result<Analysis, Fault> {
        katago.query += 1;
        send(process, &self.request(katago.id())).await?;
        let lacking = |what: String| Fault::Unexpected(format!("with no analysis: {what}"));
        let report = serde_json::from_value::<Report>(katago.answer(process).await?);
        let mut report = report.map_err(|cause| lacking(cause.to_string()))?;
        let points = self.game.position.board().points().count();
        if self.aim == Aim::Analyse && report.ownership.len() != points {
            return Err(lacking("`ownership` does not fit the board".to_owned()));
        }
        report.move_infos.sort_by_key(|info| info.order);
        let Some((best, others)) = report.move_infos.split_first() else {
            return Err(lacking("`moveInfos` is empty".to_owned()));
        };
        let others = others.iter().filter_map(|info| self.candidate(info).ok());
        let candidates = [self.candidate(best)?].into_iter().chain(others);
        Ok(Analysis {
            candidates: candidates.take(self.lines).collect(),
            nodes: report.root_info.visits,
            ownership: report.ownership,
            score_lead: best.score_lead,
        })
    }
}

/// They hold no handicap bonus, which is sent as part of the komi.
pub fn rules(rules: Rules, captures_dead: bool) -> kata::Rules {
    let (scoring, tax) = match rules.scoring {
        Scoring::Area => (kata::Scoring::Area, kata::Tax::None),
        Scoring::Territory => (kata::Scoring::Territory, kata::Tax::Seki),
    };
    kata::Rules::Explicit {
        ko: match rules.ko {
            Ko::Positional => kata::Ko::Positional,
            Ko::Situational => kata::Ko::Situational,
            Ko::Simple => kata::Ko::Simple,
        },
        scoring,
        tax,
        suicide: rules.allow_suicide,
        has_button: false,
        white_handicap_bonus: kata::Bonus::Zero,
        friendly_pass_ok: rules.scoring == Scoring::Area && !captures_dead,
    }
}

async fn send(process: &mut Process, request: &Request) -> Result<(), Fault> {
    process
        .send(&Value::from(request.clone()).to_string())
        .await
}

fn player(color: Color) -> Player {
    match color {
        Color::Black => Player::Black,
        Color::White => Player::White,
    }
}
