//! Fuzzes the RIF XML reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(&["<?xml", "<database>", "<game ", "<game><move>"], input);
});
