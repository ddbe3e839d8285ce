//! One program for all of these tests, since each further one would be compiled and linked apart.

mod algebra;
mod batches;
mod bench;
mod common;
mod conditions;
mod front_end;
mod jobs;
mod pages;
mod reading;
mod readings;
mod sentences;
mod shapes;
mod slips;
mod wording;
