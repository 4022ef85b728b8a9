//! The commands about games.

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &crate::cli::Globals) -> anyhow::Result<std::process::ExitCode> {
        match self {}
    }
}
