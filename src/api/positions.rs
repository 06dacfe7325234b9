//! `PositionService`.

use tengen_engine::Limits;
use tengen_engine::gomoku::Threats;
use tengen_rules::Move;
use tengen_rules::gomoku::Illegal;
use tonic::Request;

use super::from_wire::{self, LONGEST_THOUGHT, USUAL_THOUGHT};
use super::pb::position_service_server::PositionService;
use super::pb::solve_position_request::Kind;
use super::{Answer, Api, answer, pb, to_wire};
use crate::error::{Error, Result};
use crate::lifecycle::{History, Position, Refusal};
use crate::search::{DEAD_STONES_BUDGET, Engines};

const MOST_LINES: u32 = 20;

#[tonic::async_trait]
impl PositionService for Api {
    async fn inspect_position(
        &self,
        request: Request<pb::InspectPositionRequest>,
    ) -> Answer<pb::InspectPositionResponse> {
        let (_call, message) = self.signed_in(request).await?;
        let position = position(message.rules, message.setup, &message.moves)?;
        let result = position.outcome().map(|result| pb::GameResult {
            winner_seat: 0,
            ..to_wire::result(position.coloured(result))
        });
        answer(pb::InspectPositionResponse {
            position: Some(to_wire::position(&position)),
            result,
        })
    }

    async fn analyze_position(
        &self,
        request: Request<pb::AnalyzePositionRequest>,
    ) -> Answer<pb::AnalyzePositionResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let position = searchable(position(message.rules, message.setup, &message.moves)?)?;
        let lines = from_wire::count("lines", message.lines, MOST_LINES)?.unwrap_or(1) as usize;
        let nodes = from_wire::count("max_nodes", message.max_nodes, u32::MAX)?.map(u64::from);
        let usual = if nodes.is_some() {
            LONGEST_THOUGHT
        } else {
            USUAL_THOUGHT
        };
        let time = from_wire::think(message.think_ms)?.unwrap_or(usual).into();
        let analysis = self.search.analyse(&caller, time, move |engines, stop| {
            let limits = Limits {
                time: Some(time),
                nodes,
                stop,
                seed: 0,
            };
            match &position {
                Position::Gomoku(game) => {
                    let analysis = engines.gomoku.analyze(game.position(), lines, limits);
                    Ok(to_wire::gomoku_analysis(
                        analysis,
                        game.position().rules().notation(),
                    ))
                }
                Position::Go(state) => {
                    let analysis = engines.go.analyze(state.position(), lines, limits);
                    Ok(to_wire::go_analysis(
                        analysis,
                        state.position().rules().notation(),
                    ))
                }
                Position::Lianliankan(_) => Err(only_for("Gomoku and Go")),
            }
        });
        answer(analysis.await??)
    }

    async fn solve_position(
        &self,
        request: Request<pb::SolvePositionRequest>,
    ) -> Answer<pb::SolvePositionResponse> {
        let (caller, message) = self.signed_in(request).await?;
        let Position::Gomoku(game) =
            searchable(position(message.rules, message.setup, &message.moves)?)?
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
        let Position::Go(state) = position(message.rules, message.setup, &message.moves)? else {
            return Err(only_for("Go").into());
        };
        let notation = state.position().rules().notation();
        let dead = match (message.estimate_dead, &message.dead[..]) {
            (false, dead) => from_wire::points("dead", dead, notation)?,
            (true, []) => {
                let position = state.position().clone();
                let estimate = move |engines: &mut Engines, stop: &_| {
                    engines.dead_stones(&position, &[], stop)
                };
                self.search
                    .analyse(&caller, DEAD_STONES_BUDGET, estimate)
                    .await?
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

fn position(
    rules: Option<pb::Rules>,
    setup: Option<pb::Setup>,
    moves: &[String],
) -> Result<Position> {
    let (rules, _) = from_wire::rules(rules)?;
    if rules.tiles().is_some() {
        return Err(only_for("Gomoku and Go"));
    }
    Ok(
        History::checked(from_wire::start(rules, setup, moves)?, false)?
            .position()
            .clone(),
    )
}

fn searchable(position: Position) -> Result<Position> {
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
