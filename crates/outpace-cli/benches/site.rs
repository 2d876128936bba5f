//! The built site in a browser, beside the native library. Needs Node.js, and `OUTPACE_TEST_DATA`.

mod measure;

use std::fs;
use std::hint::black_box;
use std::path::Path;

use outpace::Search;
use outpace_io::contest::{Case, Cases};
use outpace_testkit::shapes;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/benches/site.js");

fn main() {
    measure::run_parts(&[("load", load), ("edit", edit)]);
}

fn load(_: &Path) {
    print!("{}", measure::output(&["node", SCRIPT, "load"], Path::new(SCRIPT)));
}

fn edit(folder: &Path) {
    let columns =
        ["map", "drawn, ms", "against native", "typed, ms", "against native", "longest frame, ms"];
    measure::heading(&columns);
    let names = ["embers", "maze", "open_field", "rooms"];
    for shape in shapes::ALL.iter().filter(|shape| names.contains(&shape.name)) {
        let name = shape.name;
        let (text, path) = (shape.map(1000, 1).fire_text(), folder.join(name));
        fs::write(&path, &text).unwrap();
        let read = || Cases::from_bytes(text.clone(), None).next().unwrap().unwrap();
        let (case, mut search) = (read(), Search::new());
        let [drawn, typed] = measure::medians(51, |job| {
            let edited = match job {
                0 => Case::new(case.rules(), case.grid().clone(), case.start()),
                _ => read(),
            };
            black_box(edited.answer(&mut search, 0).unwrap());
        });
        let said = measure::output(&["node", SCRIPT, "edit", path.to_str().unwrap()], &path);
        let times: Vec<f64> = said.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let ratios = [times[0] / drawn, times[1] / typed];
        println!(
            "| {name} | {:.1} | {:.1}× | {:.1} | {:.1}× | {:.0} |",
            times[0], ratios[0], times[1], ratios[1], times[2]
        );
    }
}
