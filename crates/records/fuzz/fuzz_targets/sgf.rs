//! Fuzzes the SGF reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(
        &["(;FF[4]", "(;GM[4]SZ[5]", "(;SZ[5]KM[0]", "(;HA[2]"],
        input,
    );
});
