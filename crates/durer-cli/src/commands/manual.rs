//! `durer completions` and `durer man`, both drawn from the definition of the options.

use std::io::{Result, Write, stdout};

use durer_formats::job::Status;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer completions bash
  durer completions fish")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn print(&self, mut command: clap::Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "durer", &mut script);
        stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}

/// Print the manual page, in roff
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer man")]
pub struct Man {}

impl Man {
    /// One page holds every command, so that one file installs it all.
    pub fn print(&self, command: clap::Command) -> Result<Status> {
        let mut page = Vec::new();
        let whole = clap_mangen::Man::new(command.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        whole.render_extra_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            write_section(&mut page, subcommand)?;
        }
        // The renderer heads the text that follows the options "EXTRA".
        let page = String::from_utf8_lossy(&page).replace(" EXTRA\n", " NOTES\n");
        stdout().write_all(page.as_bytes())?;
        Ok(Status::Done)
    }
}

/// A command's own page, as one section: each of its headings becomes a subheading.
fn write_section(page: &mut Vec<u8>, subcommand: &clap::Command) -> Result<()> {
    let own_page = clap_mangen::Man::new(subcommand.clone());
    let mut sections = Vec::new();
    own_page.render_description_section(&mut sections)?;
    own_page.render_options_section(&mut sections)?;
    own_page.render_extra_section(&mut sections)?;
    let subsections = String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ");
    writeln!(page, ".SH DURER {}", subcommand.get_name().to_uppercase())?;
    page.extend_from_slice(subsections.as_bytes());
    Ok(())
}
