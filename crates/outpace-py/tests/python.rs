//! Installs the package as a user would, into an environment under `target`, and runs pytest there.

use std::env;
use std::path::Path;
use std::process::Command;

fn run(command: &mut Command, cure: &str) {
    let status = command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "{command:?}: {status:?}\n{cure}"
    );
}

#[test]
fn the_python_package_passes_its_tests() {
    let (system, scripts) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let system = env::var("OUTPACE_TEST_PYTHON").unwrap_or(system.to_owned());
    let name = system.replace(|letter: char| !letter.is_alphanumeric(), "-");
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    run(
        Command::new(system).args(["-m", "venv"]).arg(&venv),
        "These tests need Python 3.10 or later, with venv. To skip them, add --exclude outpace-py",
    );

    let module = |args: &[&str]| {
        let mut command = Command::new(venv.join(scripts).join("python"));
        command.arg("-m").args(args).env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        command
    };
    let requirements = "crates/outpace-py/tests/requirements.txt";
    run(
        // This profile builds sooner, and checks for overflow.
        module(&["pip", "install", "--quiet", "--requirement", requirements, "."])
            .env("MATURIN_PEP517_ARGS", "--profile dev"),
        "pip's own message is above. The first run needs a network",
    );
    run(&mut module(&["pytest", "--quiet"]), "pytest's report is above");
}
