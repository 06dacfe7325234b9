//! Files of many games. They are written game by game as they are read, so none is ever in memory.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use tengen_records as records;
use tonic::{Request, Response};

use super::call::Proof;
use super::pb::export_game_request::Format;
use super::reading::show_for;
use super::stream::Replies;
use super::to_wire::Audience;
use super::{Api, Documents, HttpBody, export, from_wire, pb, to_wire};
use crate::accounts::MOST_BLOCKS;
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::games::{Games, Selection};
use crate::lifecycle::{GameId, UserId};
use crate::quotas::{Heavy, Place, Quotas};
use crate::reviews::Reviews;
use crate::store::{GameFilter, Page, StoredGame, TournamentFilter, User};
use crate::wire::RequestId;

pub const NDJSON: &str = "application/x-ndjson";

const GAMES_PER_PAGE: u32 = 50;
const MOST_TOURNAMENTS: u32 = 2000;

/// Far below the 4 MiB at which gRPC's clients refuse a message.
const CHUNK_BYTES: usize = 64 << 10;

/// A call for a file.
pub struct Download {
    request_id: RequestId,
    proof: Proof,
    viewer: Viewer,
}

impl Download {
    pub fn new<T>(request: &Request<T>, proof: Proof, viewer: Viewer) -> Download {
        Download {
            request_id: RequestId::of(request.extensions()),
            proof,
            viewer,
        }
    }
}

/// How each game is written.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Record(records::Format),
    JsonLine,
    JsonArrayItem,
}

/// Writes a game as a `GameArchive`.
#[derive(Clone)]
pub struct Archiver {
    games: Arc<Games>,
    reviews: Arc<Reviews>,
    documents: Documents,
}

struct Writer {
    archiver: Archiver,
    quotas: Arc<Quotas>,
    viewer: Viewer,
    selection: Selection,
    layout: Layout,
    /// `None` after the last.
    page: Option<Page>,
    unwritten: VecDeque<StoredGame>,
    has_written: bool,
    _place: Place,
}

impl Api {
    pub(super) fn archiver(&self) -> Archiver {
        Archiver {
            games: self.games.clone(),
            reviews: self.reviews.clone(),
            documents: self.documents.clone(),
        }
    }

    pub(super) fn games_file(
        &self,
        download: Download,
        selection: Selection,
        format: i32,
    ) -> Result<Response<Replies<HttpBody>>> {
        let record = |format: records::Format| {
            (
                Layout::Record(format),
                format.extension(),
                format.content_type(),
            )
        };
        let (layout, extension, content_type) = match from_wire::choice("format", format)? {
            Format::Unspecified | Format::Sgf => record(records::Format::Sgf),
            Format::Moves => record(records::Format::Moves),
            Format::Csv => record(records::Format::Csv),
            Format::Ndjson => (Layout::JsonLine, "ndjson", NDJSON),
            Format::Psq | Format::Text | Format::Svg | Format::Png => {
                let detail = "that format holds only one game: give SGF, MOVES, CSV or NDJSON";
                return Err(Error::new(Reason::UnsupportedFormat, detail));
            }
        };
        let name = format!("tengen-games.{extension}");
        self.send_file(
            download,
            selection,
            layout,
            (&name, content_type),
            Default::default(),
        )
    }

    /// A `UserArchive`, if the viewer may see the user.
    pub(super) async fn user_file(
        &self,
        download: Download,
        id: UserId,
    ) -> Result<Response<Replies<HttpBody>>> {
        let (user, record) = self.accounts.record(&download.viewer, id).await?;
        let blocks = self
            .accounts
            .blocks(id, Page::first(MOST_BLOCKS))
            .await?
            .items;
        let tournaments = self.tournaments_of(&download.viewer, &user).await?;
        let mut head = self.documents.user(&pb::UserArchive {
            user: Some(to_wire::user(user)),
            record: Some(to_wire::record(record)),
            blocks: blocks
                .into_iter()
                .map(|user| to_wire::player(user.id, user.display_name, None))
                .collect(),
            tournaments,
            games: Vec::new(),
        })?;
        // The games are its last field, so they go just before the closing `]}`.
        let tail = head.split_off(head.len() - 2);
        let filter = GameFilter {
            includes_hidden: true,
            ..GameFilter::default()
        };
        let (selection, name) = (Selection::Own(id, filter), format!("tengen-user-{id}.json"));
        self.send_file(
            download,
            selection,
            Layout::JsonArrayItem,
            (&name, "application/json"),
            [head, tail],
        )
    }

    async fn tournaments_of(&self, viewer: &Viewer, user: &User) -> Result<Vec<pb::Tournament>> {
        let filter = TournamentFilter {
            involving: Some(user.id),
            ..TournamentFilter::default()
        };
        let heavy = self.quotas.begin_heavy_step(viewer.payer()).await?;
        let all = self
            .tournaments
            .list(&heavy, user.realm, filter, Page::first(MOST_TOURNAMENTS));
        let show = |tournament| to_wire::tournament(tournament, Audience::User(user.id));
        Ok(all.await?.items.into_iter().map(show).collect())
    }

    fn send_file(
        &self,
        Download {
            request_id,
            proof,
            viewer,
        }: Download,
        selection: Selection,
        layout: Layout,
        (name, content_type): (&str, &'static str),
        [head, tail]: [Vec<u8>; 2],
    ) -> Result<Response<Replies<HttpBody>>> {
        let writer = Writer {
            archiver: self.archiver(),
            quotas: self.quotas.clone(),
            _place: self.quotas.open_stream(viewer.payer())?,
            viewer,
            selection,
            layout,
            page: Some(Page::first(GAMES_PER_PAGE)),
            unwritten: VecDeque::new(),
            has_written: false,
        };
        let games = stream::try_unfold(writer, async |mut writer| {
            Ok(writer.next().await?.map(|data| (data, writer)))
        });
        let chunks = |data: Vec<u8>| {
            let chunks: Vec<_> = data
                .chunks(CHUNK_BYTES)
                .map(|chunk| Ok(chunk.to_vec()))
                .collect();
            stream::iter(chunks)
        };
        // The head is sent even if it is empty, since the first message gives the content type.
        let rest = games
            .chain(stream::iter([Ok::<_, Error>(tail)]))
            .map_ok(chunks)
            .try_flatten();
        let messages = stream::iter([Ok(head)])
            .chain(rest)
            .map_ok(move |data| HttpBody {
                content_type: content_type.to_owned(),
                data,
                extensions: Vec::new(),
            });
        let mut response = Response::new(self.send_stream(request_id, messages, proof));
        export::name_file(&mut response, "attachment", name);
        Ok(response)
    }
}

impl Writer {
    /// The next game's part of the file, which is empty if the game is left out.
    async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let heavy = self.quotas.begin_heavy_step(self.viewer.payer()).await?;
        while self.unwritten.is_empty()
            && let Some(page) = self.page
        {
            let games = &self.archiver.games;
            let games = games
                .list(self.selection.clone(), &heavy, page, StoredGame::clone)
                .await?;
            self.page = games.next.map(|before| Page { before, ..page });
            self.unwritten = games.items.into();
        }
        let Some(stored) = self.unwritten.pop_front() else {
            return Ok(None);
        };
        if let Layout::Record(format) = self.layout {
            let write = move || Ok(export::record_file(&stored, format).unwrap_or_default());
            return heavy.run(write).await.map(Some);
        }
        // A person's games are shown as to that person, whoever asks for the file.
        let owner = match self.selection {
            Selection::Own(user, _) => Some(user),
            _ => None,
        };
        let json = match self
            .archiver
            .json(&self.viewer, owner, &heavy, stored.id)
            .await
        {
            // It was deleted meanwhile.
            Err(error) if error.reason == Reason::NotFound => return Ok(Some(Vec::new())),
            json => json?,
        };
        let follows_another = std::mem::replace(&mut self.has_written, true);
        Ok(Some(match self.layout {
            Layout::JsonArrayItem if follows_another => [b",", &json[..]].concat(),
            _ => json,
        }))
    }
}

impl Archiver {
    /// One line, as `shown_to` sees the game or else as the viewer does.
    pub async fn json(
        &self,
        viewer: &Viewer,
        shown_to: Option<UserId>,
        heavy: &Heavy,
        id: GameId,
    ) -> Result<Vec<u8>> {
        let (stored, log) = self.games.log(viewer, heavy, id).await?;
        let game = match shown_to {
            Some(user) => to_wire::game(&stored, Some(user)),
            None => show_for(&self.games, viewer, &stored).await?,
        };
        let (review, documents) = (self.reviews.of(id).await?, self.documents.clone());
        let write = move || {
            let writer = to_wire::EventWriter::of(&stored.game);
            let mut line = documents.game(&pb::GameArchive {
                game: Some(game),
                events: log.iter().map(|event| writer.event(event)).collect(),
                review: review.map(|review| to_wire::review(&stored, &review)),
            })?;
            line.push(b'\n');
            Ok(line)
        };
        heavy.run(write).await
    }
}
