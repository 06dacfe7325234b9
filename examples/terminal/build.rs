//! Generates the client from `proto`, a link to Tengen's protos, with no need for `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    let descriptors = protox::compile(
        [
            "tengen/v1/auth_service.proto",
            "tengen/v1/game_service.proto",
        ],
        ["proto/vendor", "proto"],
    )?;
    tonic_prost_build::configure()
        .build_server(false)
        .build_transport(false)
        .disable_comments([".google"])
        .compile_fds(descriptors)?;
    Ok(())
}
