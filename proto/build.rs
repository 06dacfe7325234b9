//! Compiles the protos, with no need for `protoc`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rustc-env=TENGEN_TARGET={}", env::var("TARGET")?);

    let mut files = fs::read_dir("proto/tengen/v1")?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.sort();

    let mut compiler = protox::Compiler::new(["proto/vendor", "proto"])?;
    compiler.include_imports(true).include_source_info(true);
    compiler.open_files(files)?;

    // Only the encoded set keeps the HTTP annotations; the decoded one drops them.
    let descriptors = PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin");
    fs::write(descriptors, compiler.encode_file_descriptor_set())?;

    tonic_prost_build::configure()
        .build_transport(false)
        .codec_path("crate::api::codec::Codec")
        .btree_map(".")
        .disable_comments([".google"])
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}
