//! The methods.

pub(crate) mod construct;
pub(crate) mod fitted;
pub(crate) mod guided;
pub(crate) mod kernel;
pub(crate) mod local;
pub(crate) mod tables;
