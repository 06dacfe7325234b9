//! Fuzzes the readers of GIB, NGF, UGF and PlayOK's text.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tengen_records_fuzz::check(
        &[
            "\\HS\n",
            "Game\n19\nBo 1D\nAnn 1D\n0\n0\n6\n1\nPMABBQEEQ\n",
            "[Header]\nSize=9\n[Data]\n",
            "[GameType \"61,15\"]\n",
        ],
        input,
    );
});
