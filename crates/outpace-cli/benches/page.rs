//! The size of a large page, and the work of its frames. Needs `OUTPACE_TEST_BROWSER`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/browser.rs"]
mod browser;
mod measure;
mod region;

use std::fs;
use std::path::Path;

use browser::Browser;
use outpace_testkit::shapes;
use serde_json::json;

const OUTPACE: &str = env!("CARGO_BIN_EXE_outpace");
const FRAMES: u32 = 120;

fn main() {
    measure::run_parts(&[("page", page)]);
}

/// The milliseconds for which the page is busy in each frame, with one of these keys pressed in each.
fn work_per_frame(page: &mut Browser, keys: &str) -> f64 {
    let busy = |page: &mut Browser| {
        let metrics = page.call("Performance.getMetrics", json!({}))["metrics"].take();
        let busy =
            metrics.as_array().unwrap().iter().find(|metric| metric["name"] == "TaskDuration");
        busy.unwrap()["value"].as_f64().unwrap()
    };
    page.call("Performance.enable", json!({}));
    page.picture();
    let before = busy(page);
    page.eval(&format!(
        "(async () => {{ for (let frame = 0; frame < {FRAMES}; frame++) {{
            document.dispatchEvent(new KeyboardEvent('keydown', {{ key: '{keys}'[frame % {}] }}));
            await new Promise(requestAnimationFrame);
        }} }})()",
        keys.len()
    ));
    (busy(page) - before) * 1e3 / f64::from(FRAMES)
}

fn page(folder: &Path) {
    let path = |name: &str| folder.join(name).display().to_string();
    let (town, homes, race, file) =
        (path("town/s.toml"), path("town/homes.csv"), path("race.txt"), path("page.html"));
    region::write(&folder.join("town"), 158, 50_000, 1).unwrap();
    let draw = |name: &str, args: &[&str], keys| {
        measure::output(&[&[OUTPACE, "draw", "-o", &file], args].concat(), town.as_ref());
        let mut page = Browser::open(file.as_ref());
        if keys == "." {
            page.press("Home");
        }
        let (size, work) =
            (fs::metadata(&file).unwrap().len() as f64 / 1e6, work_per_frame(&mut page, keys));
        println!("| {name} | {size:.1} | {work:.1} |");
    };
    measure::heading(&["page", "MB", "ms a frame"]);
    draw("50,000 roads and 50,000 homes, panned", &[&town, "--places", &homes], "wasd");
    for shape in
        shapes::ALL.iter().filter(|shape| ["embers", "maze", "open_field"].contains(&shape.name))
    {
        fs::write(&race, shape.map(1000, 1).fire_text()).unwrap();
        draw(&format!("a 1000×1000 race, played: {}", shape.name), &[&race], ".");
    }
}
