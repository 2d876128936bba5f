//! What LeetCode puts around a solution: the names that it may use, and a caller.

use outpace_io::contest::{Rules, Style};

/// A language that solutions are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tongue {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Java.
    Java,
    /// Python 3.
    Python,
    /// JavaScript, for Node.js.
    JavaScript,
    /// Rust.
    Rust,
}

/// A source that reads standard input. Only a LeetCode solution needs anything added, and its lines
/// keep their numbers. `name` is its file's.
pub fn whole_program(rules: Rules, tongue: Tongue, text: &str, name: &str) -> String {
    let text = format!("{text}\n");
    let needs_driver = rules.style() == Style::Corners && !reads_input(&text);
    if needs_driver { with_driver(tongue, &text, name) } else { text }
}

/// Whether it is a whole program already.
fn reads_input(text: &str) -> bool {
    let is_whole =
        ["int main(", "void main(", "fn main(", "input()", "stdin", "readFileSync", "open(0)"]
            .iter()
            .any(|sign| text.contains(sign));
    is_whole || !["maximumMinutes", "maximum_minutes"].iter().any(|name| text.contains(name))
}

fn with_driver(tongue: Tongue, text: &str, name: &str) -> String {
    let (driver, from_first_line) = match tongue {
        Tongue::C => (include_str!("c.txt"), true),
        Tongue::Cpp => (include_str!("cpp.txt"), true),
        Tongue::Java => (include_str!("java.txt"), false),
        Tongue::Python => (include_str!("python.txt"), false),
        Tongue::JavaScript => (include_str!("javascript.txt"), false),
        Tongue::Rust => (include_str!("rust.txt"), false),
    };
    let (before, after) = driver.split_once("SOLUTION").expect("each has a place for it");
    match tongue {
        // A JSON string is one of Python's too.
        Tongue::Python => format!(
            "{before}{}, {}{after}",
            serde_json::json!(text),
            serde_json::json!(format!("<{name}>"))
        ),
        _ if from_first_line => format!("{before}#line 1\n{text}{after}"),
        _ => format!("{before}{text}{after}"),
    }
}
