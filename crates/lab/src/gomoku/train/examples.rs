//! Turns self-play games into positions with the value and the move to be learned.

use tengen_engine::gomoku::network::{Features, Reader};
use tengen_rules::gomoku::Rules;

use crate::gomoku::selfplay::Record;

pub struct Example {
    pub features: Features,
    /// The index in `cell_features` of the move that the search chose, if it had a choice.
    pub best: Option<usize>,
    /// The expected result for the side to move.
    pub value: f32,
}

/// The examples of one game. Each value is the search's own, drawn by `hindsight` towards
/// that of the next position, and so in the end towards the result.
pub fn read(record: &Record, hindsight: f32, reader: &mut Reader) -> Vec<Example> {
    reader.restart(Rules::new(record.variant, record.size));
    record.opening.iter().for_each(|&point| reader.play(point));
    let positions: Vec<Option<Features>> = record
        .moves
        .iter()
        .map(|&(point, _)| {
            let features = reader.features();
            reader.play(point);
            features
        })
        .collect();

    let mut examples = Vec::new();
    let mut value = record.result_for(record.mover(record.moves.len()));
    for (features, &(point, searched)) in positions.into_iter().zip(&record.moves).rev() {
        value = 1.0 - value;
        let Some(features) = features else { continue };
        let is_decided = searched == 0.0 || searched == 1.0;
        let weight = if is_decided { 0.0 } else { hindsight };
        value = weight * value + (1.0 - weight) * searched;

        // Where every move loses, the one that was played says little.
        let moves = &features.cell_features[..features.move_count];
        let best = moves.iter().position(|input| input.point == point);
        examples.push(Example {
            best: best.filter(|_| searched > 0.0 && moves.len() > 1),
            features,
            value,
        });
    }
    examples
}
