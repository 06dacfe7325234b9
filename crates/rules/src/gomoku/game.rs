//! A position together with its opening protocol: which seat must do what next.

use serde::{Deserialize, Serialize};

use super::opening::{self, Step, Task};
use super::{Alternative, Illegal, Opening, Position, Region};
use crate::{Color, Move, Point, Seat};

/// Something that a seat does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play(Move),
    ChooseColor(Color),
    AddStones,
    DeclareOffers(u8),
    OfferFifths(Vec<Point>),
    KeepFifth(Point),
}

impl Action {
    /// The move that this action adds to the position.
    pub fn played(&self) -> Option<Move> {
        match *self {
            Action::Play(played) => Some(played),
            Action::KeepFifth(point) => Some(Move::Place(point)),
            _ => None,
        }
    }
}

/// What the awaited seat is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A stone of the colour to move, which in an opening need not be the seat's own.
    Play(Region),
    ChooseColor(Option<Alternative>),
    DeclareOffers {
        most: u8,
    },
    OfferFifths {
        count: u8,
    },
    KeepFifth,
}

impl Prompt {
    fn expected(self) -> &'static str {
        match self {
            Prompt::Play(_) => "a stone",
            Prompt::ChooseColor(None) => "a choice of colour",
            Prompt::ChooseColor(Some(Alternative::AddStones)) => {
                "a choice of colour, or the choice to add stones"
            }
            Prompt::ChooseColor(Some(Alternative::OfferFifths(_))) => {
                "a choice of colour, or an offer of fifth moves"
            }
            Prompt::DeclareOffers { .. } => "the number of fifth moves to be declared",
            Prompt::OfferFifths { .. } => "an offer of fifth moves",
            Prompt::KeepFifth => "one of the offered fifth moves to be kept",
        }
    }
}

/// A game of Gomoku between two seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    position: Position,
    steps_left: Vec<Step>,
    black: Seat,
    offer_count: u8,
    offered: Vec<Point>,
}

impl Game {
    /// Starts from `position`, which must be empty unless the opening is free. Seat one acts first.
    pub fn new(position: Position) -> Game {
        let mut game = Game {
            steps_left: opening::script(position.rules().opening).to_vec(),
            position,
            black: Seat::One,
            offer_count: opening::RIF_OFFERS,
            offered: Vec::new(),
        };
        game.give_turn_to_seat_one();
        game
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn in_opening(&self) -> bool {
        !self.steps_left.is_empty()
    }

    /// Whether the protocol still holds a choice of colour.
    pub fn choice_is_ahead(&self) -> bool {
        let mut tasks = self.steps_left.iter().map(|&(_, task)| task);
        tasks.any(|task| matches!(task, Task::Choose(_)))
    }

    /// The number of fifth moves that Black has still to offer, once that is settled.
    pub fn offers_due(&self) -> Option<u8> {
        let mut tasks = self.steps_left.iter().map(|&(_, task)| task);
        let next = tasks.find(|task| matches!(task, Task::DeclareUpTo(_) | Task::Offer))?;
        (next == Task::Offer).then_some(self.offer_count)
    }

    /// The fifth moves that are on offer now.
    pub fn offered(&self) -> &[Point] {
        &self.offered
    }

    /// The seat that plays `color`, or would if nobody swapped any more.
    pub fn holder(&self, color: Color) -> Seat {
        match color {
            Color::Black => self.black,
            Color::White => self.black.other(),
        }
    }

    /// A seat's colour. Under Swap and Swap2 it has none until one is chosen.
    pub fn color_of(&self, seat: Seat) -> Option<Color> {
        let is_swap = matches!(
            self.position.rules().opening,
            Opening::Swap | Opening::Swap2
        );
        (!is_swap || !self.in_opening()).then(|| self.held_by(seat))
    }

    /// The seat that must act, as long as the position has no outcome.
    pub fn awaited(&self) -> Seat {
        self.holder(self.awaited_color())
    }

    /// The colour that the awaited seat holds. The opener starts out holding Black.
    pub fn awaited_color(&self) -> Color {
        self.step().0
    }

    pub fn prompt(&self) -> Prompt {
        match self.step().1 {
            Task::Place(region) => Prompt::Play(region),
            Task::Choose(alternative) => Prompt::ChooseColor(alternative),
            Task::DeclareUpTo(most) => Prompt::DeclareOffers { most },
            Task::Offer => Prompt::OfferFifths {
                count: self.offer_count,
            },
            Task::Keep => Prompt::KeepFifth,
        }
    }

    pub fn may_pass(&self) -> bool {
        !self.in_opening() && self.position.may_pass()
    }

    /// Whether two points mirror each other under a symmetry of the board that the stones share.
    pub fn are_equivalent(&self, first: Point, second: Point) -> bool {
        let board = self.position.board();
        let image = |point: Point, symmetry: usize| point.images(board.size())[symmetry];
        (0..8).any(|symmetry| {
            image(first, symmetry) == second
                && board
                    .stones()
                    .all(|(point, color)| board.get(image(point, symmetry)) == Some(color))
        })
    }

    /// Judges an action of the awaited seat.
    pub fn check(&self, action: &Action) -> Result<(), Illegal> {
        match (self.prompt(), action) {
            (Prompt::Play(region), &Action::Play(played)) => self.check_move(played, region),
            (Prompt::ChooseColor(_), Action::ChooseColor(_))
            | (Prompt::ChooseColor(Some(Alternative::AddStones)), Action::AddStones) => Ok(()),
            (Prompt::DeclareOffers { most }, Action::DeclareOffers(count)) => {
                let fits = (1..=most).contains(count);
                fits.then_some(()).ok_or(Illegal::DeclaredCount(most))
            }
            (
                Prompt::OfferFifths { count }
                | Prompt::ChooseColor(Some(Alternative::OfferFifths(count))),
                Action::OfferFifths(points),
            ) => self.check_offer(points, count),
            (Prompt::KeepFifth, Action::KeepFifth(point)) => {
                let was_offered = self.offered.contains(point);
                was_offered.then_some(()).ok_or(Illegal::NotOffered)
            }
            (prompt, _) => Err(Illegal::OutOfStep(prompt.expected())),
        }
    }

    /// Records an action of the awaited seat without judging it.
    pub fn apply(&mut self, action: &Action) {
        let actor = self.awaited();
        self.skip_step();
        self.offered.clear();
        match action {
            Action::Play(played) => self.position.put(*played),
            Action::ChooseColor(Color::Black) => self.black = actor,
            Action::ChooseColor(Color::White) => self.black = actor.other(),
            Action::AddStones => self.steps_left = opening::AFTER_ADD_STONES.to_vec(),
            Action::DeclareOffers(count) => self.offer_count = *count,
            Action::OfferFifths(points) => {
                self.offered.clone_from(points);
                self.steps_left = opening::AFTER_OFFER.to_vec();
            }
            Action::KeepFifth(point) => self.position.put(Move::Place(*point)),
        }
    }

    /// Judges a move from a bare list of moves, which holds none of the opening's choices.
    pub fn check_given(&self, played: Move) -> Result<(), Illegal> {
        let region = match self.steps_left[self.choices_before_next_stone()..] {
            [(_, Task::Place(region)), ..] if !self.may_offer_instead() => region,
            _ => Region::Anywhere,
        };
        self.check_move(played, region).or_else(|illegal| {
            let only_choices_left = self.choices_before_next_stone() == self.steps_left.len();
            match illegal {
                Illegal::EarlyPass if only_choices_left => self.position.check(played),
                _ => Err(illegal),
            }
        })
    }

    /// Records a move from a bare list, passing over the choices before it. Seat one acts next.
    pub fn apply_given(&mut self, played: Move) {
        let was_offered = self.may_offer_instead();
        self.steps_left.drain(..self.choices_before_next_stone());
        self.skip_step();
        if was_offered {
            self.steps_left.clear();
        }
        self.position.put(played);
        self.give_turn_to_seat_one();
    }

    fn step(&self) -> Step {
        let free_play = (self.position.to_move(), Task::Place(Region::Anywhere));
        self.steps_left.first().copied().unwrap_or(free_play)
    }

    fn skip_step(&mut self) {
        self.steps_left.drain(..self.steps_left.len().min(1));
    }

    fn held_by(&self, seat: Seat) -> Color {
        if seat == self.black {
            Color::Black
        } else {
            Color::White
        }
    }

    fn give_turn_to_seat_one(&mut self) {
        if self.awaited() == Seat::Two {
            self.black = self.black.other();
        }
    }

    fn may_offer_instead(&self) -> bool {
        matches!(
            self.step().1,
            Task::Choose(Some(Alternative::OfferFifths(_)))
        )
    }

    fn choices_before_next_stone(&self) -> usize {
        let is_choice = |(_, task): &&Step| !matches!(task, Task::Place(_) | Task::Keep);
        self.steps_left.iter().take_while(is_choice).count()
    }

    fn check_move(&self, played: Move, region: Region) -> Result<(), Illegal> {
        self.position.check(played)?;
        match played {
            Move::Pass if self.in_opening() => Err(Illegal::EarlyPass),
            Move::Place(point) if !region.contains(self.position.board(), point) => {
                Err(Illegal::OutsideRegion(region))
            }
            _ => Ok(()),
        }
    }

    fn check_offer(&self, points: &[Point], count: u8) -> Result<(), Illegal> {
        if points.len() != usize::from(count) {
            return Err(Illegal::OfferedCount(count));
        }
        for (index, &point) in points.iter().enumerate() {
            self.position.check(Move::Place(point))?;
            let mut earlier = points[..index].iter();
            if let Some(&twin) = earlier.find(|&&twin| self.are_equivalent(twin, point)) {
                return Err(Illegal::EquivalentOffers(twin, point));
            }
        }
        Ok(())
    }
}
