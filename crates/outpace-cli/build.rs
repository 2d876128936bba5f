//! Settings that depend on the machine that builds.

use std::env;
use std::path::Path;
use std::process::Command;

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

/// Starting takes longer than most searches. A built-in unwinder spares the loader a library.
fn link_for_a_quick_start() {
    let target = env::var("TARGET").unwrap_or_default();
    let is_native = env::var("HOST").is_ok_and(|host| host == target);
    if !is_native || !target.ends_with("-linux-gnu") || env::var_os("RUSTC_LINKER").is_some() {
        return;
    }
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    if found.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_file()) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
