//! Some solutions of a list, written out.

use crate::model::Value;

/// Appends a grid's record to a text.
pub(super) type Render<'a> = &'a (dyn Fn(&[Value], &mut Vec<u8>) + Sync);

/// The records of some solutions, one after another, from
/// [`Solutions::next_pages`](super::Solutions::next_pages).
#[derive(Clone, Debug, Default)]
pub struct Page {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Page {
    /// All the records.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where in the text each record ends.
    pub fn ends(&self) -> &[usize] {
        &self.ends
    }

    #[inline]
    pub(super) fn push(&mut self, grid: &[Value], render: Render) {
        render(grid, &mut self.text);
        self.ends.push(self.text.len());
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }
}
