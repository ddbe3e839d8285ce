//! The grids of a list, as a front end takes them.

use std::io;

use durer_core::{Solutions, Value};

use crate::entry::Entry;
use crate::write::Renderer;

/// A puzzle's solutions, up to the list's limit. The search runs only while they are taken.
pub struct Grids<'a> {
    /// The puzzle.
    pub entry: &'a Entry,
    pub(super) solutions: Solutions<'a>,
    pub(super) limit: u64,
    pub(super) taken: u64,
}

impl Grids<'_> {
    /// Renders all the rest on every thread, which is far faster than to take them one by one.
    ///
    /// `write` gets a text and the places where its grids end, and returns how many it wrote.
    pub fn write_all(
        &mut self,
        renderer: &Renderer,
        mut write: impl FnMut(&[u8], &[usize]) -> io::Result<usize>,
    ) -> io::Result<()> {
        while self.taken < self.limit
            && let Some(pages) = self.solutions.next_pages(renderer)
        {
            for page in pages {
                let wanted = (self.limit - self.taken).min(page.ends().len() as u64);
                self.taken += write(page.text(), &page.ends()[..wanted as usize])? as u64;
            }
        }
        Ok(())
    }
}

impl Iterator for Grids<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        if self.taken == self.limit {
            return None;
        }
        self.solutions.next().inspect(|_| self.taken += 1)
    }
}
