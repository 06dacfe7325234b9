//! A game as GTP sees it, in which either colour may move at any time.

use tengen_rules::go::{Illegal, Komi, Position, Rules};
use tengen_rules::{Color, Move, Point, Setup};

use super::Failure;

/// Scored by area, with positional superko for the engine's own moves.
pub struct Game {
    rules: Rules,
    handicap: Vec<Point>,
    moves: Vec<(Color, Move)>,
}

impl Game {
    pub fn new() -> Game {
        Game {
            rules: Rules::new(Rules::USUAL_SIZE),
            handicap: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn clear(&mut self, size: u8) -> Result<(), Failure> {
        let rules = Rules { size, ..self.rules };
        rules.check().map_err(|_| Failure::Size)?;
        *self = Game {
            rules,
            ..Game::new()
        };
        Ok(())
    }

    pub fn set_komi(&mut self, komi: Komi) {
        self.rules.komi = komi;
    }

    pub fn set_handicap(&mut self, stones: Vec<Point>) -> Result<(), Failure> {
        if !self.handicap.is_empty() || !self.moves.is_empty() {
            return Err(Failure::BoardNotEmpty);
        }
        if stones.len() < 2 {
            return Err(Failure::VertexList);
        }
        self.start(stones.clone(), Color::White)?;
        self.handicap = stones;
        Ok(())
    }

    /// The controller is the judge of superko, since GTP cannot say which rule is in force.
    pub fn play(&mut self, color: Color, played: Move) -> Result<(), Failure> {
        if !matches!(
            self.position(color)?.check(played),
            Ok(()) | Err(Illegal::Superko)
        ) {
            return Err(Failure::IllegalMove);
        }
        self.moves.push((color, played));
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Failure> {
        self.moves.pop().map(drop).ok_or(Failure::CannotUndo)
    }

    /// The position with `to_move` on turn. Two moves by one colour have a pass between them.
    pub fn position(&self, to_move: Color) -> Result<Position, Failure> {
        let first = self.moves.first().map_or(to_move, |&(color, _)| color);
        let mut position = self.start(self.handicap.clone(), first)?;
        let hand_to = |position: &mut Position, color| {
            if position.to_move() != color {
                position.put(Move::Pass);
            }
        };
        for &(color, played) in &self.moves {
            hand_to(&mut position, color);
            position.put(played);
        }
        hand_to(&mut position, to_move);
        Ok(position)
    }

    /// The position with the other colour than the last mover's on turn.
    pub fn current(&self) -> Result<Position, Failure> {
        let last = self.moves.last();
        self.position(last.map_or(Color::Black, |&(color, _)| color.other()))
    }

    fn start(&self, black: Vec<Point>, to_move: Color) -> Result<Position, Failure> {
        let setup = Setup {
            black,
            white: Vec::new(),
            to_move,
        };
        Position::new(self.rules, &setup).map_err(|_| Failure::VertexList)
    }
}
