//! Pairing a round, and opening all of its games in one transaction.

use std::collections::HashMap;

use tengen_rules::BySeat;

use super::progress::{AdvanceTournament, finish};
use crate::crosstable::{Board, Contender, EntrantNumber, Mark, Round, Status};
use crate::error::Result;
use crate::games::{Lineup, Options, Outcome};
use crate::lifecycle::{Arrangement, Pairing, Player, Start, TournamentRound, UndoRule, UserId};
use crate::store::{Labels, Tournament, Transaction};

/// Those who can be seated now.
struct Attendance {
    contenders: HashMap<EntrantNumber, Contender>,
    names: HashMap<UserId, String>,
    /// Whose the games between two engines are.
    owner: UserId,
}

impl AdvanceTournament {
    /// Opens the round after `before`'s, unless another replica does. No lock is held while it is paired.
    pub(super) async fn pair_round(&self, mut tx: Transaction, before: Tournament) -> Result<()> {
        let table = tx.crosstable(before.id).await?;
        tx.commit().await?;
        let (format, round) = (before.conditions.format, before.round + 1);
        let pair = move || table.pair(format, round, before.rounds.unwrap_or(round));
        let paired = tokio::task::spawn_blocking(pair).await?;

        let mut tx = self.store.begin().await?;
        let mut held = tx.lock_tournament(before.id).await?;
        if (held.stage, held.round) != (before.stage, before.round) {
            return Ok(());
        }
        let opened = match paired {
            Some(paired) => self.open_round(&mut tx, &mut held, paired).await?,
            // Somebody may have just entered.
            None if held.seq != before.seq => return Ok(()),
            None => {
                held.rounds = Some(held.round);
                finish(&mut tx, &mut held).await?;
                Vec::new()
            }
        };
        tx.commit().await?;
        opened.into_iter().for_each(|game| self.games.launch(game));
        Ok(())
    }

    /// One who has left by now loses by default.
    async fn open_round(
        &self,
        tx: &mut Transaction,
        held: &mut Tournament,
        paired: Round,
    ) -> Result<Vec<Outcome>> {
        held.round += 1;
        let present = attendance(tx, held).await?;
        let (mut boards, mut opened) = (Vec::new(), Vec::new());
        let board = |entrants: &[EntrantNumber], marks: &[Mark], game| Board {
            round: held.round,
            entrants: entrants.to_vec(),
            marks: marks.to_vec(),
            game,
        };
        for BySeat(pair) in paired.pairs {
            match pair.map(|number| present.contenders.get(&number)) {
                [Some(first), Some(second)] => {
                    let (options, lineup) = game_of(held, BySeat([first, second]), present.owner);
                    let game = self
                        .games
                        .open_held(tx, options, lineup, &present.names, held.now)
                        .await?;
                    boards.push(board(&pair, &[], Some(game.stored.id)));
                    opened.push(game);
                }
                [Some(_), None] => boards.push(board(&pair, &[Mark::Win, Mark::Loss], None)),
                [None, Some(_)] => boards.push(board(&pair, &[Mark::Loss, Mark::Win], None)),
                [None, None] => {}
            }
        }
        boards.extend(paired.bye.map(|bye| board(&[bye], &[Mark::Bye], None)));
        tx.insert_boards(held.id, &boards).await?;
        if held.organiser.is_none() {
            let games: Vec<_> = opened.iter().map(|game| game.stored.id).collect();
            tx.set_app_labels(&games, &held.labels).await?;
        }
        held.games_in_play = opened.len() as u32;
        // A round without a game needs no break after it.
        let goes_on = opened.is_empty() && held.rounds > Some(held.round);
        held.next_round_time = goes_on.then_some(held.now);
        tx.save_tournament(held).await?;
        Ok(opened)
    }
}

async fn attendance(tx: &mut Transaction, tournament: &Tournament) -> Result<Attendance> {
    let mut entrants = tx.entrants(tournament.id).await?;
    entrants.retain(|entrant| entrant.status == Status::Playing);
    let people = entrants
        .iter()
        .filter_map(|entrant| entrant.contender.user());
    let names = tx
        .hold_all_active(&people.chain(tournament.organiser_id()).collect::<Vec<_>>())
        .await?;
    entrants.retain(|entrant| {
        let answerable = entrant.contender.user().or(tournament.organiser_id());
        answerable.is_none_or(|user| names.contains_key(&user))
    });
    let owner = match tournament.organiser_id() {
        Some(organiser) => organiser,
        None => tx.ensure_stand_in(tournament.realm).await?,
    };
    Ok(Attendance {
        contenders: entrants
            .into_iter()
            .map(|entrant| (entrant.number, entrant.contender))
            .collect(),
        names,
        owner,
    })
}

fn game_of(
    tournament: &Tournament,
    seated: BySeat<&Contender>,
    owner: UserId,
) -> (Options, Lineup) {
    let conditions = tournament.conditions;
    let is_between_people = seated.0.iter().all(|contender| contender.user().is_some());
    let options = Options {
        start: Start::usual(conditions.rules),
        time_control: Some(conditions.time_control),
        undo: UndoRule::Off,
        rated: conditions.rated && is_between_people,
        public: true,
        labels: Labels::new(),
        arrangement: Arrangement {
            is_binding: true,
            no_show_limit: conditions.no_show_limit,
            tournament: Some(TournamentRound {
                id: tournament.id,
                round: tournament.round,
                sponsor: owner,
            }),
            ..Arrangement::default()
        },
    };
    let lineup = Lineup {
        realm: tournament.realm,
        players: BySeat::from_fn(|seat| match seated[seat] {
            &Contender::Person(user) => Player::Person(user),
            Contender::Engine(engine) => Player::Engine(engine.player),
        }),
        outside_engines: BySeat::from_fn(|seat| match seated[seat] {
            Contender::Person(_) => None,
            Contender::Engine(engine) => engine.name.clone(),
        }),
        pairing: if is_between_people {
            Pairing::Challenge
        } else {
            Pairing::Engine
        },
        asker: owner,
    };
    (options, lineup)
}
