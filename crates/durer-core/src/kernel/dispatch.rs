//! Chooses the instruction set at run time, so that one binary suits every processor.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::counter::{Counter, InnerLoop};
use super::portable::Portable;
use super::vector::Vector;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx2<true>),
}

impl InstructionSet {
    /// From the slowest to the fastest.
    pub(super) fn all() -> Vec<Self> {
        let all = [Self::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let all = all
            .chain(Avx2::detect().map(Self::Avx2))
            .chain(Avx2::detect().map(Self::Avx512));
        all.collect()
    }

    pub(super) fn fastest() -> Self {
        Self::all().pop().expect("the portable set is always there")
    }

    /// A counter that runs the loop with these instructions.
    pub(super) fn counter<'a>(self, inner_loop: impl InnerLoop + 'a) -> Counter<'a> {
        match self {
            Self::Portable => counter_with(Portable, inner_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => counter_with(avx2, inner_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => counter_with(avx512, inner_loop),
        }
    }
}

fn counter_with<'a>(vector: impl Vector + 'a, mut inner_loop: impl InnerLoop + 'a) -> Counter<'a> {
    Counter {
        run: Box::new(move |task| {
            vector.run(
                #[inline(always)]
                || inner_loop.count(vector, task),
            )
        }),
    }
}
