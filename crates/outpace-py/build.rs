//! Lets the tests on other people's data show as ignored, not passed, when that is missing.

fn main() {
    println!("cargo::rerun-if-env-changed=OUTPACE_TEST_DATA");
    println!("cargo::rustc-check-cfg=cfg(has_test_data)");
    if std::env::var_os("OUTPACE_TEST_DATA").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=has_test_data");
    }
}
