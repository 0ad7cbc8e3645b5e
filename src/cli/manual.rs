//! `shark completions` and `shark man`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man as Page;

use super::{Outcome, console};
use crate::support::output::{self, Output, OutputFolder, Own, Scope};

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  shark completions bash > ~/.local/share/bash-completion/completions/shark
  shark completions fish > ~/.config/fish/completions/shark.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  shark man | man -l -                     Read the main page
  shark man --out ~/.local/share/man/man1  Install every page";

#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut shark: Command) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut shark, "shark", &mut script);
        console::print(script).map(|()| Outcome::AllWell)
    }
}

#[derive(Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct Man {
    /// Write shark.1, shark-run.1 and the rest there
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, shark: Command) -> Result<Outcome> {
        let mut shark = shark.disable_help_subcommand(true);
        shark.build();
        let render = |page: &Page| {
            let mut text = Vec::new();
            page.render(&mut text).map(|()| text)
        };
        let Some(folder) = self.out else {
            return console::print(render(&Page::new(shark))?).map(|()| Outcome::AllWell);
        };
        let folder = OutputFolder::claim(&folder, Scope::Folder)?;
        let own =
            Own::Start(|start| start.starts_with(".ie \\n(.g") && start.contains("\n.TH shark"));
        let pages = shark.get_subcommands().chain([&shark]).cloned().map(Page::new);
        let stage = |page: Page| {
            folder.stage(Output { name: &page.get_filename(), own })?.with(&render(&page)?)
        };
        output::commit_together(pages.map(stage).collect::<Result<_>>()?)?;
        Ok(Outcome::AllWell)
    }
}
