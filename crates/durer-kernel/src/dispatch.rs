//! Chooses the instruction set at run time, so that one binary suits every processor.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::counter::{Counter, InnerLoop};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use super::neon::Neon;
#[cfg(not(target_feature = "simd128"))]
use super::portable::Portable;
#[cfg(target_feature = "simd128")]
use super::simd128::Simd128;
use super::vector::Vector;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    #[cfg(not(target_feature = "simd128"))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx2<true>),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl InstructionSet {
    /// From the slowest to the fastest.
    pub fn all() -> Vec<Self> {
        #[cfg(not(target_feature = "simd128"))]
        let all = [Self::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let all = all
            .chain(Avx2::detect().map(Self::Avx2))
            .chain(Avx2::detect().map(Self::Avx512));
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let all = all.chain([Self::Neon]);
        #[cfg(target_feature = "simd128")]
        let all = [Self::Simd128].into_iter();
        all.collect()
    }

    pub fn fastest() -> Self {
        Self::all().pop().expect("every target has a set")
    }

    /// A counter that runs the loop with these instructions.
    pub fn counter<'a>(self, inner_loop: impl InnerLoop + 'a) -> Counter<'a> {
        match self {
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable => counter_with(Portable, inner_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => counter_with(avx2, inner_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => counter_with(avx512, inner_loop),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => counter_with(Neon, inner_loop),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => counter_with(Simd128, inner_loop),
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
