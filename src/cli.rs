//! The command line.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use anyhow::Context;
use clap::{Args, Parser, Subcommand};
use tengen_engine::Level;
use tengen_engine::go::gtp;
use tengen_engine::gomoku::gomocup;

use crate::accounts::{Accounts, Admin, NewAccount};
use crate::caller::Role;
use crate::config::{AccountSettings, Config, DatabaseSettings, LimitSettings, SchemaSettings};
use crate::database::{Database, IfInUse};
use crate::outside::keeper;
use crate::telemetry::Telemetry;
use crate::{api, app, gateway};

/// A board-game service for Gomoku, Renju, Go and Lianliankan. With no command, it serves.
#[derive(Parser)]
#[command(name = "tengen", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Serve JSON and gRPC
    Serve(Box<Config>),
    /// Bring the database's schema up to date, and exit
    Migrate(DatabaseSettings),
    /// Manage administrators
    #[command(subcommand)]
    Admin(AdminCommand),
    /// Print the OpenAPI document
    Openapi,
    /// Run an engine on standard input and output, with no database
    #[command(subcommand)]
    Engine(Protocol),
}

#[derive(Subcommand)]
enum AdminCommand {
    /// Create an administrator. The password is asked for, or read from standard input
    Create(Account),
    /// Set any user's password, and end that user's sessions
    ResetPassword(Account),
}

#[derive(Args)]
struct Account {
    /// The name to sign in with
    username: String,
    #[command(flatten)]
    database: DatabaseSettings,
    #[command(flatten)]
    schema: SchemaSettings,
}

#[derive(Subcommand)]
enum Protocol {
    /// The Gomoku engine, by the Gomocup protocol
    Gomocup(Strength),
    /// The Go engine, by GTP 2
    Gtp {
        #[command(flatten)]
        strength: Strength,
        /// Capture the opponent's dead stones before passing, as CGOS requires
        #[arg(long)]
        capture_dead: bool,
    },
}

#[derive(Args)]
struct Strength {
    /// From 1 to 8
    #[arg(long, default_value = "8", value_parser = level)]
    level: Level,
}

/// Runs the program as its arguments say.
pub fn run() -> anyhow::Result<()> {
    let program = std::env::args_os().next().unwrap_or_default();
    if program == keeper::NAME {
        return keeper::run();
    }
    // Gomocup managers look for this prefix, and pass no arguments.
    if Path::new(&program)
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
    {
        return Ok(gomocup::serve(
            io::stdin().lock(),
            io::stdout().lock(),
            Level::STRONGEST,
        )?);
    }
    // The other provider is a large C library, which would slow every first build.
    #[allow(deprecated, reason = "ring has no post-quantum key exchange")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => {
            let telemetry = Telemetry::start(&config.telemetry)?;
            block_on(app::run(*config, telemetry.metrics.clone()))
        }
        Command::Migrate(settings) => block_on(migrate(settings)),
        Command::Admin(command) => block_on(administer(command)),
        Command::Openapi => {
            let document =
                gateway::openapi(&prost_reflect::DescriptorPool::decode(api::DESCRIPTORS)?)?;
            Ok(writeln!(io::stdout(), "{document:#}")?)
        }
        Command::Engine(Protocol::Gomocup(Strength { level })) => Ok(gomocup::serve(
            io::stdin().lock(),
            io::stdout().lock(),
            level,
        )?),
        Command::Engine(Protocol::Gtp {
            strength,
            capture_dead,
        }) => {
            let settings = gtp::Settings {
                captures_dead: capture_dead,
                ..gtp::Settings::new(strength.level)
            };
            Ok(gtp::serve(
                io::stdin().lock(),
                io::stdout().lock(),
                settings,
            )?)
        }
    }
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // The blocking pool draws pictures and reads files, which more threads would not speed up.
    tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(16)
        .build()?
        .block_on(work)
}

async fn migrate(settings: DatabaseSettings) -> anyhow::Result<()> {
    let database =
        Database::open(&settings, &SchemaSettings { migrate: true }, IfInUse::Share).await?;
    println!("The schema is up to date in {}", database.description);
    database.close().await;
    Ok(())
}

async fn administer(command: AdminCommand) -> anyhow::Result<()> {
    let (AdminCommand::Create(account) | AdminCommand::ResetPassword(account)) = &command;
    let (username, password) = (account.username.clone(), read_password()?);
    let database = Database::open(&account.database, &account.schema, IfInUse::Share).await?;
    let deed = async {
        let Defaults { accounts, limits } = Defaults::try_parse_from(["tengen"])?;
        let accounts = Accounts::new(database.store.clone(), accounts, &limits).await?;
        if let AdminCommand::Create(_) = command {
            let account = NewAccount {
                username,
                password,
                display_name: String::new(),
            };
            let user = accounts
                .add_user(Admin::COMMAND_LINE, account, Role::Admin, None)
                .await?;
            println!(
                "Created the administrator {} ({})",
                user.display_name, user.id
            );
        } else {
            accounts
                .reset_password(Admin::COMMAND_LINE, &username, password)
                .await?;
            println!("Set the password of {username}");
        }
        Ok(())
    };
    let done = deed.await;
    database.close().await;
    done
}

/// The settings that the service would have, from the environment alone.
#[derive(Parser)]
struct Defaults {
    #[command(flatten)]
    accounts: AccountSettings,
    #[command(flatten)]
    limits: LimitSettings,
}

/// Never a flag, which would show in the list of processes and the shell's history.
fn read_password() -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        let password = rpassword::prompt_password("Password: ")?;
        anyhow::ensure!(
            password == rpassword::prompt_password("Again: ")?,
            "the two passwords differ"
        );
        return Ok(password);
    }
    let line = io::stdin().lock().lines().next();
    Ok(line.context("give the password as a line on standard input")??)
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("give 1 to 8")
}
