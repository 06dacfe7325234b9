//! Gomoku against Tengen's engine in the terminal, over gRPC.

mod client;

#[allow(dead_code, clippy::all, reason = "generated")]
mod google {
    pub mod api {
        tonic::include_proto!("google.api");
    }
}

#[allow(dead_code, clippy::all, reason = "generated")]
mod tengen {
    pub mod v1 {
        tonic::include_proto!("tengen.v1");
    }
}

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use self::client::Client;
use self::tengen::v1::{self, Game, GomokuPosition, GomokuRules, gomoku_rules::Variant, position};

const HELP: &str = "You are X. Type a point, as h8 or as 7,7 (x,y from zero at the top left), \
                    or undo, help or quit. A ! marks a foul.";

/// Plays Gomoku against the engine, as a guest.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value = "127.0.0.1:8080")]
    address: String,
    /// freestyle, standard, renju or caro
    #[arg(long, default_value = "freestyle")]
    variant: String,
    #[arg(long, default_value_t = 15)]
    size: u32,
    /// From 1 to 8
    #[arg(long, default_value_t = 3)]
    level: u32,
}

// The worker answers the connection's pings while this thread waits for a line.
#[tokio::main(worker_threads = 1)]
async fn main() -> Result<()> {
    let options = Options::parse();
    let variant = Variant::from_str_name(&options.variant.to_uppercase());
    let rules = GomokuRules {
        variant: variant
            .context("the variant is freestyle, standard, renju or caro")?
            .into(),
        size: Some(options.size),
        ..Default::default()
    };
    let mut client = Client::guest(options.address).await?;
    let game = client.create(rules, options.level).await;
    let mut game = game.map_err(|status| anyhow!("{}", status.message()))?;
    println!("{HELP}");
    show(&game);

    while game.result.is_none() {
        let answer = match prompt()?.as_deref() {
            None | Some("quit") => break,
            Some("" | "help") => {
                println!("{HELP}");
                continue;
            }
            Some("undo") => client.undo(&game).await,
            Some(point) => client.play(&game, point).await,
        };
        let answer = match answer {
            // A version conflict: an earlier call had its effect, though its answer was lost.
            Err(status) if status.code() == tonic::Code::Aborted => client.read(&game).await,
            answer => answer,
        };
        match answer {
            Ok(changed) => {
                game = changed;
                show(&game);
            }
            Err(status) => println!("Refused: {}", status.message()),
        }
    }
    Ok(())
}

/// `None` at the end of the input.
fn prompt() -> io::Result<Option<String>> {
    print!("> ");
    io::stdout().flush()?;
    let line = io::stdin().lines().next().transpose()?;
    Ok(line.map(|line| line.trim().to_lowercase()))
}

fn show(game: &Game) {
    let position = game
        .position
        .as_ref()
        .and_then(|position| position.game.as_ref());
    if let Some(position::Game::Gomoku(position)) = position {
        draw(position);
        println!("Moves: {}", position.moves.join(" "));
    }
    match game.result.map(|result| result.winner_seat) {
        Some(0) => println!("A draw."),
        Some(1) => println!("You win."),
        Some(_) => println!("The engine wins."),
        None => {}
    }
}

fn draw(position: &GomokuPosition) {
    let size = position.board.len();
    for (row, stones) in (1..=size).rev().zip(&position.board) {
        let cell = |(column, stone)| {
            let name = format!("{column}{row}");
            match stone {
                _ if position.moves.last() == Some(&name) => format!("({stone})"),
                _ if position.forbidden.iter().any(|foul| foul.point == name) => " ! ".to_owned(),
                _ => format!(" {stone} "),
            }
        };
        let cells: String = ('a'..).zip(stones.chars()).map(cell).collect();
        println!("{row:2} {cells}");
    }
    let columns = ('a'..).take(size).map(|column| format!(" {column} "));
    println!("   {}", columns.collect::<String>());
}
