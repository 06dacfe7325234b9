//! The stones that a person has told the engine are alive.

use tengen_rules::{Point, Seat};

use super::{Fact, Game, Pairing, Position};

impl Game {
    /// The stones that the engine may call dead only if it can show that they are: those that the
    /// person has struck from the service's proposals. Once the engine cannot resume play any more,
    /// a new dispute could not be played out, and they are all of the person's stones.
    pub fn disputed_stones(&self) -> Vec<Point> {
        let (Pairing::Engine, Some((engine, _)), Position::Go(state)) =
            (self.terms.pairing, self.engine(), self.position())
        else {
            return Vec::new();
        };
        let struck = self.struck_stones(engine.other());
        let color = self.position().color_of(engine.other());
        let stones = state.position().board().stones();
        stones
            .filter(|&(_, owner)| Some(owner) == color)
            .map(|(point, _)| point)
            .filter(|point| state.resumes_left(engine) == 0 || struck.contains(point))
            .collect()
    }

    fn struck_stones(&self, person: Seat) -> Vec<Point> {
        let (mut struck, mut proposed) = (Vec::new(), &[][..]);
        for step in self.history.steps() {
            match &step.fact {
                Fact::DeadProposed { points } if step.seat == Some(person) => {
                    struck.extend(proposed.iter().filter(|point| !points.contains(point)));
                }
                Fact::DeadProposed { points } => proposed = points,
                _ => {}
            }
        }
        struck
    }
}
