//! Whole tournaments with random results, withdrawals and late entries.

use std::collections::{HashMap, HashSet};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use uuid::Uuid;

use super::*;

struct Simulation {
    format: Format,
    rounds: u32,
    round: u32,
    entrants: Vec<Entrant>,
    boards: Vec<Board>,
    rng: StdRng,
}

impl Simulation {
    fn new(format: Format, players: u32, rounds: u32, seed: u64) -> Simulation {
        let mut simulation = Simulation {
            format,
            rounds,
            round: 0,
            entrants: Vec::new(),
            boards: Vec::new(),
            rng: StdRng::seed_from_u64(seed),
        };
        (0..players).for_each(|_| simulation.enter());
        simulation
    }

    fn enter(&mut self) {
        self.entrants.push(Entrant {
            number: EntrantNumber(self.entrants.len() as u32 + 1),
            contender: Contender::Person(UserId(Uuid::nil())),
            status: Status::Playing,
        });
    }

    fn table(&self) -> Crosstable {
        Crosstable::new(self.entrants.clone(), &self.boards)
    }

    fn playing(&self) -> Vec<Row> {
        self.table().0.into_iter().filter(Row::is_playing).collect()
    }

    /// Plays the next round, and checks the rules that no round may break.
    fn play(&mut self) -> Option<Round> {
        self.round += 1;
        let paired = self.table().pair(self.format, self.round, self.rounds)?;
        for pair in &paired.pairs {
            let marks = match self.rng.random_range(0..10) {
                0 => [Mark::Draw; 2],
                1..6 => [Mark::Win, Mark::Loss],
                _ => [Mark::Loss, Mark::Win],
            };
            self.add(&pair.0, &marks);
        }
        paired.bye.inspect(|&bye| self.add(&[bye], &[Mark::Bye]));
        for row in self.table().0 {
            let now = row.cells.iter().filter(|cell| cell.round == self.round);
            match self.format {
                Format::Swiss => assert_eq!(now.count(), usize::from(row.is_playing())),
                Format::RoundRobin => assert!(now.count() <= 1),
            }
            // A bye is the opponent `None`.
            let opponents: HashSet<_> = row.cells.iter().map(|cell| cell.opponent).collect();
            assert_eq!(opponents.len(), row.cells.len(), "{row:?}");
            assert!(!opponents.contains(&Some(row.entrant.number)));
        }
        Some(paired)
    }

    fn add(&mut self, entrants: &[EntrantNumber], marks: &[Mark]) {
        self.boards.push(Board {
            round: self.round,
            entrants: entrants.to_vec(),
            marks: marks.to_vec(),
            game: (entrants.len() == 2).then_some(GameId(Uuid::nil())),
        });
    }

    fn come_and_go(&mut self) {
        for entrant in &mut self.entrants {
            if self.rng.random_bool(0.04) {
                entrant.status = Status::Withdrawn;
            }
        }
        if self.rng.random_bool(0.3) {
            self.enter();
        }
    }
}

/// Every small field, where the rules bite, and then odd and even ones up to 200.
fn sizes() -> impl Iterator<Item = u32> {
    (2..47).chain((47..=200).step_by(17))
}

fn balance(row: &Row) -> i32 {
    let seats = row.cells.iter().filter_map(|cell| Some(cell.game?.1));
    seats.map(|seat| 3 - 2 * i32::from(seat.number())).sum()
}

/// By trying every pairing: the least sum of squared gaps in score. `None` in `rows` is the bye.
fn least_gaps(rows: &[Option<&Row>], lowest: u32) -> Option<u32> {
    let Some((Some(first), rest)) = rows.split_first() else {
        return Some(0);
    };
    let with = |index: usize| {
        let other = rest[index].map(|row| row.entrant.number);
        if first.cells.iter().any(|cell| cell.opponent == other) {
            return None;
        }
        let gap = (first.half_points()).abs_diff(rest[index].map_or(lowest, Row::half_points));
        let others = [&rest[..index], &rest[index + 1..]].concat();
        Some(gap.pow(2) + least_gaps(&others, lowest)?)
    };
    (0..rest.len()).filter_map(with).min()
}

fn by_trying_all(rows: &[Row]) -> Option<u32> {
    let lowest = rows.iter().map(Row::half_points).min()?;
    let bye = (rows.len() % 2 == 1).then_some(None);
    let field: Vec<_> = rows.iter().map(Some).chain(bye).collect();
    least_gaps(&field, lowest).filter(|_| rows.len() > 1)
}

/// The gap in half points of each pair, and of the bye to the lowest score.
fn gaps(before: &[Row], round: &Round) -> Vec<u32> {
    let points = |row: &Row| (row.entrant.number, row.half_points());
    let points: HashMap<_, _> = before.iter().map(points).collect();
    let lowest = points.values().min().unwrap();
    let pairs = round.pairs.iter();
    let gaps = pairs.map(|BySeat([one, other])| points[one].abs_diff(points[other]));
    gaps.chain(round.bye.map(|bye| points[&bye] - lowest))
        .collect()
}

#[test]
fn a_swiss_of_2_to_200_keeps_its_rules_while_players_come_and_go() {
    for players in sizes() {
        let rounds = (Format::Swiss.usual_rounds(players) + 1).min(players - 1);
        let mut swiss = Simulation::new(Format::Swiss, players, rounds, players.into());
        for _ in 0..rounds {
            let before = swiss.playing();
            let Some(round) = swiss.play() else {
                assert_eq!(by_trying_all(&before), None, "{players} players");
                break;
            };
            // Each odd group sends one player down, and few others may have to leave theirs.
            let scores: HashSet<_> = before.iter().map(Row::half_points).collect();
            let unlike = gaps(&before, &round).into_iter().filter(|&gap| gap > 0);
            assert!(unlike.count() <= scores.len() + 1, "{players} players");
            swiss.come_and_go();
        }
        let most = if players < 10 { 3 } else { 2 };
        for row in swiss.table().0 {
            assert!(balance(&row).abs() <= most, "{players} players: {row:?}");
        }
    }
}

#[test]
fn no_pairing_has_closer_scores_unless_seats_or_a_late_entrant_forbid_it() {
    for seed in 0..300 {
        let mut swiss = Simulation::new(Format::Swiss, 7 + seed % 4, 3, seed.into());
        for _ in 0..3 {
            let before = swiss.playing();
            let round = swiss.play().unwrap();
            if before.iter().all(|row| balance(row).abs() < 2) {
                let found = gaps(&before, &round).iter().map(|gap| gap.pow(2)).sum();
                assert_eq!(Some(found), by_trying_all(&before), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_swiss_with_as_many_rounds_as_opponents_is_played_to_its_end() {
    for players in 2..=20 {
        for seed in 0..4 {
            let mut swiss = Simulation::new(Format::Swiss, players, players - 1, seed);
            for round in 1..players {
                let paired = swiss.play();
                assert!(paired.is_some(), "{players} players, {seed}, {round}");
            }
        }
    }
}

#[test]
fn a_large_swiss_keeps_like_scores_together() {
    let mut swiss = Simulation::new(Format::Swiss, 601, 6, 1);
    for _ in 0..6 {
        let before = swiss.playing();
        let gaps = gaps(&before, &swiss.play().unwrap());
        assert!(gaps.iter().filter(|&&gap| gap > 0).count() <= 11);
        assert!(gaps.iter().all(|&gap| gap <= 2));
        swiss.come_and_go();
    }
    assert!(swiss.table().0.iter().all(|row| balance(row).abs() <= 2));
}

#[test]
fn the_first_round_sets_the_top_half_against_the_bottom_half() {
    let round = Simulation::new(Format::Swiss, 7, 3, 0).play().unwrap();
    let pairs = round.pairs.iter().map(|pair| pair.0.map(|number| number.0));
    assert_eq!(pairs.collect::<Vec<_>>(), [[1, 4], [5, 2], [3, 6]]);
    assert_eq!(round.bye, Some(EntrantNumber(7)));
}

#[test]
fn a_late_entrant_gets_a_game_and_not_the_bye() {
    let mut swiss = Simulation::new(Format::Swiss, 8, 3, 0);
    swiss.play();
    swiss.enter();
    assert_ne!(swiss.play().unwrap().bye, Some(EntrantNumber(9)));
}

#[test]
fn in_a_round_robin_of_2_to_200_all_meet_once_and_share_seat_1() {
    for players in sizes() {
        let rounds = Format::RoundRobin.usual_rounds(players);
        let mut all = Simulation::new(Format::RoundRobin, players, rounds, 0);
        let (mut met, mut balances) = (HashSet::new(), vec![0_i32; players as usize + 1]);
        for round in 1..=rounds {
            // The schedule must not depend on who has left.
            all.entrants[round as usize / 2].status = Status::Withdrawn;
            let paired = all.table().pair(Format::RoundRobin, round, rounds).unwrap();
            let mut is_seated = vec![false; players as usize + 1];
            for BySeat([first, second]) in paired.pairs {
                assert!(met.insert((first.min(second), first.max(second))));
                for (number, step) in [(first.0 as usize, 1), (second.0 as usize, -1)] {
                    assert!(!std::mem::replace(&mut is_seated[number], true));
                    balances[number] += step;
                    assert!(balances[number].abs() <= 2);
                }
            }
        }
        assert_eq!(met.len() as u32, players * (players - 1) / 2);
        assert!(balances.iter().all(|balance| balance.abs() <= 1));
        assert!(all.table().pair(all.format, rounds + 1, rounds).is_none());
    }
}

#[test]
fn a_second_no_show_drops_a_player_once() {
    let mut swiss = Simulation::new(Format::Swiss, 4, 3, 0);
    let mut dropped = Vec::new();
    for (opponent, mark) in [(2, Mark::NoShow), (3, Mark::NoShow), (4, Mark::Loss)] {
        swiss.round += 1;
        swiss.add(&[1, opponent].map(EntrantNumber), &[mark, Mark::Win]);
        dropped.push(swiss.table().absentees(swiss.round));
    }
    assert_eq!(dropped, [vec![], vec![EntrantNumber(1)], vec![]]);
}
