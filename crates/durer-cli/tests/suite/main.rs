//! One program for all of these tests, since each further one would be compiled and linked apart.

mod advice;
mod certificates;
mod commands;
mod common;
mod docs;
mod figures;
mod kinds;
mod lab;
mod long_counts;
mod machines;
mod rules;
mod stops;
mod worksheets;
