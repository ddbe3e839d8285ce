//! Any bytes give puzzles or an error that prints. The first byte picks the options.
#![no_main]

use durer_formats::{InputFormat, ReadOptions, read};

/// The bits of the first byte that hold the format's number.
const FORMAT_BITS: u8 = 0b0000_1111;
const DECIMAL_COMMA_BIT: u8 = 0b0001_0000;
const FULL_GRID_BIT: u8 = 0b1000_0000;

fn options_for(choice: u8) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.format = match choice & FORMAT_BITS {
        0 => InputFormat::Grid,
        1 => InputFormat::Flat,
        2 => InputFormat::Csv,
        3 => InputFormat::Json,
        4 => InputFormat::Triples,
        // Most inputs go to the format that guesses, since it has the most code.
        _ => InputFormat::Auto,
    };
    options.decimal_comma = choice & DECIMAL_COMMA_BIT != 0;
    options.full = choice & FULL_GRID_BIT != 0;
    options
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else {
        return;
    };
    match read("fuzz", bytes, &options_for(choice)) {
        Ok(entries) => assert!(!entries.is_empty()),
        Err(error) => assert!(error.to_string().starts_with("fuzz, line ")),
    }
});
