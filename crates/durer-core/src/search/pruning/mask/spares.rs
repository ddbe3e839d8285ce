//! Masks that are done with, kept so that the next one needs no allocation.
//!
//! For a word there is nothing to keep, and all of this compiles to plain copies.

use super::operations::Mask;

pub(crate) struct SpareMasks<M> {
    masks: Vec<M>,
    width: usize,
}

impl<M: Mask> SpareMasks<M> {
    pub(crate) fn new(width: usize) -> Self {
        Self {
            masks: Vec::new(),
            width,
        }
    }

    /// A mask that may hold anything.
    #[inline(always)]
    fn any(&mut self) -> M {
        if M::ALLOCATES
            && let Some(mask) = self.masks.pop()
        {
            return mask;
        }
        M::empty(self.width)
    }

    #[inline(always)]
    pub(crate) fn empty(&mut self) -> M {
        let mut mask = self.any();
        mask.clear();
        mask
    }

    #[inline(always)]
    pub(crate) fn copy_of(&mut self, original: &M) -> M {
        let mut mask = self.any();
        mask.copy_from(original);
        mask
    }

    #[inline(always)]
    pub(crate) fn recycle(&mut self, mask: M) {
        if M::ALLOCATES {
            self.masks.push(mask);
        }
    }

    #[inline(always)]
    pub(crate) fn recycle_all<const COUNT: usize>(&mut self, masks: [M; COUNT]) {
        if M::ALLOCATES {
            self.masks.extend(masks);
        }
    }

    /// Shortens a list to `length`, and recycles the mask of each item that goes.
    #[inline(always)]
    pub(crate) fn truncate<T>(&mut self, list: &mut Vec<T>, length: usize, mask: fn(T) -> M) {
        if M::ALLOCATES && length < list.len() {
            self.masks.extend(list.drain(length..).map(mask));
        }
        list.truncate(length);
    }
}
