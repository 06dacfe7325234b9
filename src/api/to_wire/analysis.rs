//! What the engines have found: analyses, solutions and reviews.

use tengen_engine::go;
use tengen_engine::gomoku::{self, Forced, Solution, Verdict};
use tengen_rules::{Move, Notation};

use super::{color, move_names, rounded, seat};
use crate::api::pb;
use crate::lifecycle::{Judgment, Verdict as MoveVerdict};
use crate::store::{ReviewState, StoredGame, StoredReview};

pub fn gomoku_analysis(
    analysis: gomoku::Analysis,
    notation: Notation,
) -> pb::AnalyzePositionResponse {
    let candidates = analysis.candidates.into_iter().map(|each| {
        let candidate = candidate(each.played, each.win_probability, &each.line, notation);
        match each.forced {
            Some(Forced::WinIn(plies)) => pb::Candidate {
                win_in: Some(plies),
                ..candidate
            },
            Some(Forced::LossIn(plies)) => pb::Candidate {
                loss_in: Some(plies),
                ..candidate
            },
            None => candidate,
        }
    });
    pb::AnalyzePositionResponse {
        candidates: candidates.collect(),
        nodes: counter(analysis.nodes),
        depth: analysis.depth,
        ..Default::default()
    }
}

pub fn go_analysis(analysis: go::Analysis, notation: Notation) -> pb::AnalyzePositionResponse {
    let candidates = analysis.candidates.iter();
    pb::AnalyzePositionResponse {
        candidates: candidates
            .map(|each| candidate(each.played, each.win_probability, &each.line, notation))
            .collect(),
        nodes: counter(analysis.nodes),
        ownership: analysis.ownership.into_iter().map(rounded).collect(),
        score_lead: Some(rounded(analysis.score_lead)),
        ..Default::default()
    }
}

pub fn solution(solution: Solution, notation: Notation) -> pb::SolvePositionResponse {
    use pb::solve_position_response::Verdict as Wire;
    let (verdict, line) = match solution.verdict {
        Verdict::Win(line) => (Wire::Win, line),
        Verdict::NoWin => (Wire::NoWin, Vec::new()),
        Verdict::Unknown => (Wire::Unknown, Vec::new()),
    };
    pb::SolvePositionResponse {
        verdict: verdict.into(),
        line: move_names(&line, notation),
        nodes: counter(solution.nodes),
    }
}

pub fn review(stored: &StoredGame, made: &StoredReview) -> pb::Review {
    let (game, state, review) = (&stored.game, &made.state, &made.review);
    let is_done = *state == ReviewState::Done;
    let sides = game
        .history()
        .seats()
        .iter()
        .filter(|_| is_done)
        .filter_map(|&each| {
            let held = game.position().color_of(each)?;
            let (judged_moves, accuracy) = review.accuracy(game, held);
            Some(pb::review::Side {
                seat: seat(each),
                color: color(held),
                accuracy: rounded(accuracy),
                judged_moves,
            })
        });
    let moves = (1..)
        .zip(review.verdicts(game))
        .filter_map(|(ply, each)| Some(reviewed_move(ply, each, game.rules().notation()?)));
    pb::Review {
        game_id: stored.id.to_string(),
        state: match state {
            ReviewState::Running => pb::review::State::Running,
            ReviewState::Done => pb::review::State::Done,
            ReviewState::Failed => pb::review::State::Failed,
        }
        .into(),
        total_moves: game.history().ply(),
        moves: moves.collect(),
        sides: sides.collect(),
        losing_ply: review.losing_ply(game).unwrap_or(0),
        engine: made.engine.clone(),
        warning: made.warning(game).unwrap_or_default(),
    }
}

fn reviewed_move(ply: u32, verdict: MoveVerdict, notation: Notation) -> pb::ReviewedMove {
    use pb::reviewed_move::Judgment as Wire;
    let assessment = verdict.assessment;
    let judgment = match verdict.judgment {
        Judgment::Brilliant => Wire::Brilliant,
        Judgment::Good => Wire::Good,
        Judgment::Inaccuracy => Wire::Inaccuracy,
        Judgment::Mistake => Wire::Mistake,
        Judgment::Blunder => Wire::Blunder,
        Judgment::MissedWin => Wire::MissedWin,
        Judgment::Unjudged => Wire::Unjudged,
    };
    pb::ReviewedMove {
        ply,
        color: color(assessment.color),
        point: notation.move_name(assessment.played),
        win_probability: rounded(assessment.played_chance),
        best_point: notation.move_name(assessment.best()),
        best_win_probability: rounded(assessment.best_chance),
        best_line: move_names(&assessment.best_line, notation),
        judgment: judgment.into(),
        score_lead: assessment.score_lead().map(rounded),
        points_lost: assessment.go.map(|go| rounded(go.points_lost())),
    }
}

fn candidate(played: Move, chance: f32, line: &[Move], notation: Notation) -> pb::Candidate {
    pb::Candidate {
        point: notation.move_name(played),
        win_probability: rounded(chance),
        line: move_names(line, notation),
        win_in: None,
        loss_in: None,
    }
}

fn counter(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
