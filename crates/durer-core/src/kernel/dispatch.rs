//! Chooses the instruction set at run time, so that one binary suits every processor.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::counter::{Counter, InnerLoop};
use super::portable::Portable;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl InstructionSet {
    pub(super) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// A counter that runs the loop with these instructions.
    pub(super) fn counter<'a>(self, inner_loop: impl InnerLoop + 'a) -> Counter<'a> {
        let mut inner_loop = Box::new(inner_loop);
        Counter {
            run: match self {
                Self::Portable => {
                    Box::new(move |unit, found| inner_loop.count(Portable, unit, found))
                }
                #[cfg(target_arch = "x86_64")]
                Self::Avx2(avx2) => {
                    Box::new(move |unit, found| avx2.count(&mut *inner_loop, unit, found))
                }
            },
        }
    }
}
