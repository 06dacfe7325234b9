//! Fuzzes the reader of move lists.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(&["h8", "1. a1 ", "Title\nc3,"], input);
});
