use anyhow::Result;
use clap_complete::Shell;

use crate::cli::exit;
use crate::cli::output::{Formats, Output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab completions bash > sudoku-lab.bash")]
pub struct Args {
    /// The shell that is to load the script
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<u8> {
    let name = env!("CARGO_BIN_NAME");
    // The bash generator spells a hyphen in the program's name in two ways that do not match, and
    // its script then completes nothing after a command.
    let stand_in = if args.shell == Shell::Bash { name.replace('-', "_") } else { name.into() };
    // The generator panics if it cannot write, so it does not get the real output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, &stand_in, &mut script);
    let script =
        String::from_utf8(script)?.replace(&format!(" {stand_in}\n"), &format!(" {name}\n"));
    Output::open(None, &Formats::new([]))?.write(script.as_bytes())?;
    Ok(exit::SUCCESS)
}
