//! Fuzzes the PSQ reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(
        &[
            "Piskvorky 1",
            "Piskvorky 5x5, 0:0, 0\n",
            "Piskvorky 15x15, 0:0, 1\n8,8,0\n",
        ],
        input,
    );
});
