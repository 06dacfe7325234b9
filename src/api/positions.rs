//! `PositionService`.

use tengen_engine::Limits;
use tengen_engine::gomoku::Threats;
use tengen_rules::Move;
use tengen_rules::gomoku::Illegal;
use tonic::Request;

use super::pb::position_service_server::PositionService;
use super::pb::solve_position_request::Kind;
use super::{Answer, Api, answer, from_wire, pb, to_wire};
use crate::error::{Error, Result};
use crate::lifecycle::{History, Position, Refusal};
use crate::outside::Use;
use crate::search::{LONGEST_THOUGHT, USUAL_THOUGHT};

const MOST_LINES: u32 = 20;

#[tonic::async_trait]
impl PositionService for Api {
    async fn inspect_position(
        &self,
        request: Request<pb::InspectPositionRequest>,
    ) -> Answer<pb::InspectPositionResponse> {
        let (_call, message) = self.signed_in(request).await?;
        let history = history(message.rules, message.setup, &message.moves)?;
        let position = history.position();
        let result = position.outcome().map(|result| pb::GameResult {
            winner_seat: 0,
            ..to_wire::result(position.coloured(result))
        });
        answer(pb::InspectPositionResponse {
            position: Some(to_wire::position(position)),
            result,
        })
    }

    async fn analyze_position(
        &self,
        request: Request<pb::AnalyzePositionRequest>,
    ) -> Answer<pb::AnalyzePositionResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let history = history(message.rules, message.setup, &message.moves)?;
        let position = searchable(&history)?;
        let engine = (self.search).choose(&message.engine, Use::Analysis, history.start())?;
        let lines = from_wire::count("lines", message.lines, MOST_LINES)?.unwrap_or(1) as usize;
        let nodes = from_wire::count("max_nodes", message.max_nodes, u32::MAX)?;
        let usual = if nodes.is_some() {
            LONGEST_THOUGHT
        } else {
            USUAL_THOUGHT
        };
        let time = from_wire::think(message.think_ms)?.unwrap_or(usual).into();
        let analysis = match position {
            Position::Gomoku(game) => {
                let notation = game.position().rules().notation();
                let analysis = self.search.analyse(&caller, time, move |engines, stop| {
                    let limits = Limits {
                        time: Some(time),
                        nodes: nodes.map(u64::from),
                        stop,
                        seed: 0,
                    };
                    engines.gomoku.analyze(game.position(), lines, limits)
                });
                to_wire::gomoku_analysis(analysis.await?, notation)
            }
            Position::Go(state) => {
                let search = &self.search;
                let analysis = search.analyse_go(&caller, &engine, &history, lines, (time, nodes));
                to_wire::go_analysis(analysis.await?, state.position().rules().notation())
            }
            Position::Lianliankan(_) => return Err(only_for("Gomoku and Go").into()),
        };
        answer(pb::AnalyzePositionResponse {
            engine: engine.name().to_owned(),
            ..analysis
        })
    }

    async fn solve_position(
        &self,
        request: Request<pb::SolvePositionRequest>,
    ) -> Answer<pb::SolvePositionResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let Position::Gomoku(game) =
            searchable(&history(message.rules, message.setup, &message.moves)?)?
        else {
            return Err(only_for("Gomoku").into());
        };
        let threats = match from_wire::choice("kind", message.kind)? {
            Kind::Unspecified | Kind::Vcf => Threats::Fours,
            Kind::Vct => Threats::Threes,
        };
        let time = from_wire::think(message.think_ms)?
            .unwrap_or(USUAL_THOUGHT)
            .into();
        let notation = game.position().rules().notation();
        let solution = self.search.analyse(&caller, time, move |engines, stop| {
            engines.gomoku.solve(
                game.position(),
                threats,
                Limits {
                    time: Some(time),
                    nodes: None,
                    stop,
                    seed: 0,
                },
            )
        });
        answer(to_wire::solution(solution.await?, notation))
    }

    async fn score_position(
        &self,
        request: Request<pb::ScorePositionRequest>,
    ) -> Answer<pb::Score> {
        let (caller, message) = self.signed_in(request).await?;
        let history = history(message.rules, message.setup, &message.moves)?;
        let Position::Go(state) = history.position() else {
            return Err(only_for("Go").into());
        };
        let notation = state.position().rules().notation();
        let dead = match (message.estimate_dead, &message.dead[..]) {
            (false, _) if !message.engine.is_empty() => {
                return Err(Error::invalid("engine", "it goes only with `estimate_dead`").into());
            }
            (false, dead) => from_wire::points("dead", dead, notation)?,
            (true, []) => {
                let engine =
                    (self.search).choose(&message.engine, Use::Scoring, history.start())?;
                (self.search.estimate_dead(&caller, &engine, &history)).await?
            }
            (true, _) => {
                return Err(Error::invalid("dead", "give either this or `estimate_dead`").into());
            }
        };
        let score = state
            .position()
            .score(&dead)
            .map_err(|cause| Error::invalid("dead", cause))?;
        answer(to_wire::score(&score, notation))
    }
}

fn history(
    rules: Option<pb::Rules>,
    setup: Option<pb::Setup>,
    moves: &[String],
) -> Result<History> {
    let (rules, _) = from_wire::rules(rules)?;
    if rules.tiles().is_some() {
        return Err(only_for("Gomoku and Go"));
    }
    Ok(History::checked(
        from_wire::start(rules, setup, moves)?,
        false,
    )?)
}

fn searchable(history: &History) -> Result<Position> {
    let position = history.position().clone();
    if position.outcome().is_some() {
        return Err(Refusal::Gomoku(Illegal::GameOver).into());
    }
    if let Position::Gomoku(game) = &position {
        let is_barred = |point| {
            matches!(
                game.check_given(Move::Place(point)),
                Err(Illegal::OutsideRegion(_))
            )
        };
        if game.in_opening() && game.position().board().points().any(is_barred) {
            let cause = "it confines the next stone, which the search would ignore: give FREE, or ask for a hint";
            return Err(Error::invalid("rules.gomoku.opening", cause));
        }
    }
    Ok(position)
}

fn only_for(games: &str) -> Error {
    Error::invalid("rules", format!("this call is only for {games}"))
}
