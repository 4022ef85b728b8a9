//! The commands that set up and run the daemon.

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &crate::cli::Globals) -> anyhow::Result<std::process::ExitCode> {
        match self {}
    }
}
