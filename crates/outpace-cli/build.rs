//! Settings that depend on the machine that builds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    enable_tests_with("OUTPACE_TEST_DATA", "has_test_data");
    enable_tests_with("OUTPACE_TEST_BROWSER", "has_browser");
    enable_tests_with("OUTPACE_TEST_GDAL", "has_gdal");
    enable_tests_with("OUTPACE_TEST_COMPILERS", "has_compilers");
    enable_tests_with("OUTPACE_TEST_WEB", "has_web");
    link_for_a_quick_start();
}

/// Lets a test that needs something show as ignored, not passed, when that is missing.
fn enable_tests_with(variable: &str, flag: &str) {
    println!("cargo::rerun-if-env-changed={variable}");
    println!("cargo::rustc-check-cfg=cfg({flag})");
    if env::var_os(variable).is_some_and(|value| !value.is_empty()) {
        println!("cargo::rustc-cfg={flag}");
    }
}

/// Starting takes longer than most searches, and loading the C library is half of it. So the small
/// program is linked statically where that works, and stays position-independent. Cargo can ask for
/// that only for a whole build, so scripts named as the shared libraries lead the linker to the static ones.
fn link_for_a_quick_start() -> Option<()> {
    let target = env::var("TARGET").ok()?;
    if env::var("HOST").ok()? != target || !target.ends_with("-linux-gnu") {
        return None;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    for library in ["c", "m", "gcc_s"] {
        let script = "GROUP(-l:libc.a -l:libm.a -l:libgcc.a -l:libgcc_eh.a)";
        fs::write(folder.join(format!("lib{library}.so")), script).ok()?;
    }
    let args = ["-static-pie".to_owned(), format!("-L{}", folder.to_str()?)];
    if works_with(&args, &folder)? {
        args.iter().for_each(|arg| println!("cargo::rustc-link-arg-bin=outpace={arg}"));
    }
    Some(())
}

/// Whether a program that is linked so, with the user's own linker and flags, runs.
fn works_with(link_args: &[String], folder: &Path) -> Option<bool> {
    let (source, program) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, "fn main() { std::thread::spawn(|| println!()).join().unwrap() }").ok()?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(flags.split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(link_args.iter().map(|arg| format!("-Clink-arg={arg}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|ran| ran.status.success());
    Some(succeeds(&mut rustc) && succeeds(&mut Command::new(program)))
}
