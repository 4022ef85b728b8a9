//! Admiralty, a play-by-mail referee for tabletop space campaigns.

mod address;
mod cli;
mod clock;
mod commands;
mod config;
mod host;
mod office;
mod post;
mod reading;
mod rulesets;
mod store;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    cli.run().unwrap_or_else(|error| {
        eprintln!("admiralty: {error:#}");
        ExitCode::FAILURE
    })
}
