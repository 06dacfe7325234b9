//! Fuzzes the SGF reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(
        &[
            "(;FF[4]",
            "(;GM[4]SZ[5]",
            "(;SZ[5]KM[0]",
            "(;HA[2]",
            "(;GM[4]XO[Swap2]",
            "(;GM[4]XO[Soosyrv-8];B[hh];W[hg];B[hf]XC[white ",
        ],
        input,
    );
});
