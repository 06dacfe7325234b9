//! Fuzzes the detection of encoding and format.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(&[""], input);
});
