//! Any bytes give puzzles or an error that prints. The first byte picks the options.
#![no_main]

use durer_formats::{InputFormat, ReadOptions, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else {
        return;
    };
    let formats = [
        InputFormat::Grid,
        InputFormat::Flat,
        InputFormat::Csv,
        InputFormat::Json,
        InputFormat::Triples,
    ];
    let mut options = ReadOptions::default();
    options.format = formats
        .get(usize::from(choice % 16))
        .copied()
        .unwrap_or(InputFormat::Auto);
    (options.decimal_comma, options.full) = (choice & 16 != 0, choice & 128 != 0);
    match read("fuzz", bytes, &options) {
        Ok(entries) => assert!(!entries.is_empty()),
        Err(error) => assert!(error.to_string().starts_with("fuzz, line ")),
    }
});
