//! Prints the JSON Schema of the page's `requests` or `replies`, for its TypeScript types.

use durer_wasm::{Posted, Request};
use schemars::generate::SchemaSettings;

fn main() {
    let settings = SchemaSettings::draft07();
    let schema = if std::env::args().any(|argument| argument == "replies") {
        let generator = settings.for_serialize().into_generator();
        generator.into_root_schema_for::<Posted>()
    } else {
        settings.into_generator().into_root_schema_for::<Request>()
    };
    println!("{}", schema.as_value());
}
