//! What a caller can ask for. Each job presolves the puzzle, has a method selected, and runs it.

pub(crate) mod certify;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod export;
pub(crate) mod list;
pub(crate) mod observe;
pub(crate) mod solve;
