//! The line kernel of `durer-core`, and the vectors that it runs on. It has no stable interface.
//!
//! An inner loop is written once, against `vector::Vector`. `dispatch` compiles it for every
//! instruction set, and picks one as the program runs. `durer-core` tests each against its search.
//!
//! This is a crate of its own so that the web page can compile it for speed, and all else for size.

#![doc(hidden)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod counter;
mod dispatch;
mod lines;
mod mix;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
mod vector;

pub use counter::{Counter, Extent, InnerLoop, Place, Tally, Task, UnitMasks};
pub use dispatch::InstructionSet;
pub use lines::{LineKernel, Square};
pub use mix::mix;
pub use vector::Vector;
