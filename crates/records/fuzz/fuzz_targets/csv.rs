//! Fuzzes the CSV reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(
        &["1,B,", "move,color,x,y\n", "y;x\n", "1\tW\t2\t2\n"],
        input,
    );
});
