//! Files that are written: what becomes of an old one, and of a draft.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::run::{OUTPACE, outpace};
use crate::site::{Site, bands};

fn report_to(site: &Site, name: &str) {
    site.put("homes.csv", "row,col\n0,0")
        .json("deadline", &["--places", "@homes.csv", "--report", name]);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let site = Site::new();
    let is_report = |name| fs::read_to_string(site.path(name)).unwrap().contains("deadline_s");
    let mode = |name| fs::metadata(site.path(name)).unwrap().permissions().mode() & 0o777;
    site.usual("", "").put("private.csv", "old").put("twin.csv", "old");
    fs::set_permissions(site.path("private.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("private.csv", site.path("link.csv")).unwrap();
    report_to(&site, "@link.csv");
    assert!(is_report("private.csv") && fs::read_link(site.path("link.csv")).is_ok());
    assert_eq!(mode("private.csv"), 0o640);

    fs::hard_link(site.path("twin.csv"), site.path("other.csv")).unwrap();
    report_to(&site, "@other.csv");
    symlink("future.csv", site.path("ahead.csv")).unwrap();
    report_to(&site, "@ahead.csv");
    assert!(is_report("other.csv") && is_report("future.csv"));
    // To write through a hard link could leave the file half written.
    assert_eq!(fs::read_to_string(site.path("twin.csv")).unwrap(), "old");
    assert_eq!(mode("future.csv"), mode("homes.csv"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let site = Site::new();
    site.usual("", "").put("out.tif", "old");
    fs::set_permissions(site.path("out.tif"), Permissions::from_mode(0o444)).unwrap();
    site.run("deadline", &["-o", "@out.tif"]).assert_refused(&["read-only", "another name"]);
    assert_eq!(fs::read_to_string(site.path("out.tif")).unwrap(), "old");
}

#[test]
fn a_gis_cannot_show_the_old_map() {
    let site = Site::new();
    let stale = ["out.tif.ovr", "out.tif.aux.xml", "out.tif.msk"];
    stale.iter().fold(site.usual("", "").put("out.tif", "old"), |site, name| site.put(name, "old"));
    site.json("deadline", &["-o", "@out.tif"]);
    assert_eq!(bands(site.path("out.tif"))[0][0], 80.0);
    assert!(stale.iter().all(|name| !fs::exists(site.path(name)).unwrap()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_is_ended_while_it_writes_leaves_nothing() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    let plan = [&b"P5 1500 1500 255\n"[..], &vec![255; 1500 * 1500]].concat();
    site.put("plan", plan).scenario("file = 'plan'; speed = 1", "", "cell = [0, 0]");
    let mut command = Command::new(OUTPACE);
    command.args(["deadline", &site.path("s.toml"), "-o"]).arg(folder.path().join("out.tif"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let open_files = format!("/proc/{}/fd", child.id());
    let is_begun_draft = |file: fs::DirEntry| {
        fs::read_link(file.path()).is_ok_and(|path| path.starts_with(folder.path()))
            && fs::metadata(file.path()).is_ok_and(|found| found.len() > 0)
    };
    while !fs::read_dir(&open_files).unwrap().flatten().any(is_begun_draft) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before a draft was seen");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_written_is_refused_before_the_search() {
    // Even the superuser cannot write here, and the scenario is never opened.
    outpace(&["deadline", "absent.toml", "-o", "/proc/out.tif"], "")
        .assert_refused(&["cannot write"]);
    let site = Site::new();
    site.put("plan", [&b"P5 4097 4096 255\n"[..], &vec![255; 4097 * 4096]].concat());
    // The start would be refused by the search.
    let ran = site
        .scenario("file = 'plan'; speed = 1", "", "cell = [0, 0]")
        .run("draw", &["-o", "@big.html", "--cell", "9999,0"]);
    ran.assert_refused(&["a page holds at most"]);
}
