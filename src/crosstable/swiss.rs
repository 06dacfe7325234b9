//! Pairing a round of a Swiss, as a matching of the greatest weight.
//!
//! Two who have met have no edge, and nor has one who has had a bye to the vertex that stands for
//! it. Everything else is a cost.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};

use mwmatching::{Matching, SENTINEL, Weight};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tengen_rules::{BySeat, Seat};

use super::{Mark, Round, Row};

/// For a pair that must leave somebody with three more of one seat than of the other.
const UNFAIR_SEATS: Weight = 400_000;
/// For a bye to a late entrant who has yet to play.
const BYE_ON_ARRIVAL: Weight = 20_000;
/// Times the square of the difference in half points.
const SCORE_GAP: Weight = 400;
/// For a pair who have both had the same seat more often.
const UNEVEN_SEATS: Weight = 100;
/// For a pair who are both due the same seat by turns.
const REPEATED_SEAT: Weight = 30;
/// The most for a pair that strays from setting a score's top half against its bottom half.
const SEEDING: usize = 12;

/// Above this many players, each is first offered only those within [`REACH`] places.
const MOST_WITH_EVERY_EDGE: usize = 256;
const REACH: usize = 16;

/// How many rounds ahead a pairing must leave possible, and how hard that is tried.
const LOOKAHEAD: u32 = 4;
const ALTERNATIVES: Weight = 16;
const TRIALS: usize = 8;

/// Two places in the field, the better one first. The place after the last is the bye.
type Pair = (usize, usize);

/// The players by score, and then by seed.
struct Field<'a> {
    rows: Vec<&'a Row>,
    scores: Vec<u32>,
    /// The games in seat 1, less those in seat 2.
    balances: Vec<i32>,
    last_seats: Vec<Option<Seat>>,
    /// For each place, the first place with that score and the number who have it.
    groups: Vec<(usize, usize)>,
    met: HashSet<Pair>,
}

pub fn pair(rows: &[Row], rounds_after: u32) -> Option<Round> {
    let field = Field::of(rows);
    if field.len() < 2 {
        return None;
    }
    let best = field.best_matching()?;
    let pairs = field.with_a_future(best, rounds_after);
    let number = |place: usize| field.rows[place].entrant.number;
    let (byes, pairs): (Vec<Pair>, _) = pairs.iter().partition(|pair| pair.1 == field.len());
    let seated = |(board, &pair)| BySeat(field.seats(pair, board).map(number));
    Some(Round {
        pairs: pairs.iter().enumerate().map(seated).collect(),
        bye: byes.first().map(|&(place, _)| number(place)),
    })
}

impl<'a> Field<'a> {
    fn of(all: &'a [Row]) -> Field<'a> {
        let mut rows: Vec<&Row> = all.iter().filter(|row| row.is_playing()).collect();
        rows.sort_by_cached_key(|row| Reverse(row.half_points()));
        let places: HashMap<_, _> = rows.iter().map(|row| row.entrant.number).zip(0..).collect();
        let mut met = HashSet::new();
        for (place, row) in rows.iter().enumerate() {
            let opponents = row
                .cells
                .iter()
                .filter_map(|cell| places.get(&cell.opponent?));
            met.extend(opponents.map(|&other| (place.min(other), place.max(other))));
            met.extend((row.count(Mark::Bye) > 0).then_some((place, rows.len())));
        }
        let seats = |row: &'a Row| row.cells.iter().filter_map(|cell| Some(cell.game?.1));
        let balance = |row| seats(row).map(|seat| if seat == Seat::One { 1 } else { -1 });
        let scores: Vec<u32> = rows.iter().map(|row| row.half_points()).collect();
        let mut groups = Vec::new();
        for group in scores.chunk_by(u32::eq) {
            groups.extend(vec![(groups.len(), group.len()); group.len()]);
        }
        Field {
            balances: rows.iter().map(|row| balance(row).sum()).collect(),
            last_seats: rows.iter().map(|row| seats(row).next_back()).collect(),
            rows,
            scores,
            groups,
            met,
        }
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    /// With the bye, if there is one.
    fn vertices(&self) -> usize {
        self.len().next_multiple_of(2)
    }

    fn best_matching(&self) -> Option<Vec<Pair>> {
        let mut reach = match self.len() {
            ..=MOST_WITH_EVERY_EDGE => self.len(),
            _ => REACH,
        };
        loop {
            let edges = self.edges(reach).map(|pair| (pair, self.cost(pair)));
            match self.cheapest_matching(edges) {
                None if reach < self.len() => reach *= 4,
                matching => return matching,
            }
        }
    }

    /// The pairs that may meet: those within `reach` of each other or of the ideal, and the byes.
    fn edges(&self, reach: usize) -> impl Iterator<Item = Pair> {
        let all = (0..self.len())
            .flat_map(|one| (one + 1..self.vertices()).map(move |other| (one, other)));
        all.filter(move |&pair @ (one, other)| {
            let is_near = other - one <= reach || self.straying(pair) <= reach / 2;
            (is_near || other == self.len()) && !self.met.contains(&pair)
        })
    }

    /// By how many places a pair misses the ideal. Of unlike scores, that is to be neighbours.
    fn straying(&self, (one, other): Pair) -> usize {
        let (first, size) = self.groups[one];
        let ideal = if other < first + size { size / 2 } else { 1 };
        (other - one).abs_diff(ideal)
    }

    fn cost(&self, pair @ (one, other): Pair) -> Weight {
        let last = self.len() - 1;
        let gap = self.scores[one] - self.scores[other.min(last)];
        let mut cost = SCORE_GAP * gap.pow(2) as Weight;
        if other > last {
            let is_late = self.rows[one].cells.is_empty() && self.scores[0] > 0;
            return cost + Weight::from(is_late) * BYE_ON_ARRIVAL + (last - one).min(20) as Weight;
        }
        cost += self.straying(pair).min(SEEDING) as Weight;
        let (own, theirs) = (self.balances[one], self.balances[other]);
        let last_seats = self.last_seats[one].zip(self.last_seats[other]);
        cost + match own.abs().min(theirs.abs()) {
            2.. if own * theirs > 0 => UNFAIR_SEATS,
            1 if own * theirs > 0 => UNEVEN_SEATS,
            _ if last_seats.is_some_and(|(own, theirs)| own == theirs) => REPEATED_SEAT,
            _ => 0,
        }
    }

    /// `None` unless these edges can pair everybody.
    fn cheapest_matching(&self, edges: impl Iterator<Item = (Pair, Weight)>) -> Option<Vec<Pair>> {
        let edges: Vec<_> = edges.collect();
        let ceiling = edges.iter().map(|&(_, cost)| cost).max()? + 1;
        let weighted = |((one, other), cost): (Pair, Weight)| (one, other, ceiling - cost);
        let mut matching = Matching::new(edges.into_iter().map(weighted).collect());
        let mates = matching.max_cardinality().solve();
        let is_perfect = mates.len() == self.vertices() && !mates.contains(&SENTINEL);
        let pairs = mates.into_iter().enumerate();
        is_perfect.then(|| pairs.filter(|(one, other)| one < other).collect())
    }

    /// With nearly as many rounds as players, the best pairing can leave none for a later round. This
    /// gives the first of ever looser alternatives that does not, or else `best`.
    fn with_a_future(&self, best: Vec<Pair>, rounds_after: u32) -> Vec<Pair> {
        let played = self.rows.iter().map(|row| row.cells.len()).max();
        let depth = rounds_after.min(LOOKAHEAD) as usize;
        // By Dirac's theorem, all can be paired while each has half of the others left to meet.
        if depth == 0 || played.unwrap_or(0) + depth < self.vertices() / 2 {
            return best;
        }
        let mut rng = StdRng::seed_from_u64(self.met.len() as u64);
        let open: Vec<Pair> = self.edges(self.len()).collect();
        let choices = |place| open.iter().filter(|p| p.0 == place || p.1 == place).count();
        let fewest = (0..self.vertices()).map(choices).min().unwrap_or(0);
        let depth = depth.min(fewest.saturating_sub(1));
        let mut candidate = best.clone();
        for tried in 1..=ALTERNATIVES {
            if (0..TRIALS).any(|_| self.plays_on(&open, &candidate, depth, &mut rng)) {
                return candidate;
            }
            let looseness = REPEATED_SEAT * tried.pow(4) / 2;
            let shaken = |&pair| (pair, self.cost(pair) + rng.random_range(0..looseness));
            candidate = self
                .cheapest_matching(open.iter().map(shaken))
                .unwrap_or(candidate);
        }
        best
    }

    /// Whether `depth` rounds, paired at random, can follow `first`.
    fn plays_on(&self, open: &[Pair], first: &[Pair], depth: usize, rng: &mut StdRng) -> bool {
        let mut used: HashSet<Pair> = first.iter().copied().collect();
        (0..depth).all(|_| {
            let left = open.iter().filter(|pair| !used.contains(pair));
            let round = self.cheapest_matching(left.map(|&pair| (pair, rng.random_range(0..8))));
            round.map(|pairs| used.extend(pairs)).is_some()
        })
    }

    /// Seat 1 goes to whoever has had it less, then to whoever had seat 2 last, and then to the
    /// better and the worse player by turns from board to board.
    fn seats(&self, (one, other): Pair, board: usize) -> [usize; 2] {
        let had_seat_one = |place: usize| match self.last_seats[place] {
            Some(Seat::One) => 1,
            None => 0,
            Some(Seat::Two) => -1,
        };
        let claim = |place: usize| (self.balances[place], had_seat_one(place));
        match claim(one).cmp(&claim(other)) {
            Ordering::Less => [one, other],
            Ordering::Equal if board.is_multiple_of(2) => [one, other],
            _ => [other, one],
        }
    }
}
