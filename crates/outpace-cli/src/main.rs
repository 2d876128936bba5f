//! The whole `outpace` command. The small program in `front` hands over to it.

fn main() -> std::process::ExitCode {
    outpace_cli::run(std::env::args_os().collect()).into()
}
