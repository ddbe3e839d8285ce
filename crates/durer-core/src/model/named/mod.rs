//! The figures that have a name: rectangles, triangles, stars, hexagons and cubes.

mod lattice;
mod name;

pub use lattice::Point;
pub use name::NamedShape;
