//! The program `tengen`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match tengen::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tengen: {error:#}");
            ExitCode::FAILURE
        }
    }
}
