//! One program for all of these tests, since each further one would be compiled and linked apart.

mod agreement;
mod certificates;
mod counters;
mod estimate;
mod faults;
mod forecast;
mod lab;
mod layers;
mod levels;
mod library;
mod lists;
mod methods;
mod model;
mod orders;
mod pools;
mod reach;
mod rules;
mod shapes;
mod teach;
mod totals;
