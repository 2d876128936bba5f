//! The lines of standard error that say why a program crashed.

/// Each starts, or is within, the line that names the fault: in Java, Rust, C and C++, and with sanitizers.
const SIGNS: [&str; 7] = [
    "Exception in thread",
    "panicked at",
    "runtime error:",
    "ERROR: AddressSanitizer",
    "what():",
    "Assertion",
    "overflowed its stack",
];

/// The fault, and where it is in the program. If no line is known to tell that, the last few.
pub fn cause(errors: &str) -> Vec<&str> {
    let lines: Vec<_> =
        errors.lines().map(str::trim_end).filter(|line| !line.trim().is_empty()).collect();
    let is_error =
        |line: &&str| line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error"));
    if let Some(place) = lines.iter().rposition(|line| line.trim_start().starts_with("File \"")) {
        // Python ends with the innermost line, and then the fault.
        let fault = lines[place..].iter().copied().find(|line| !line.starts_with(' '));
        return lines[place..]
            .iter()
            .copied()
            .take(2)
            .take_while(|line| line.starts_with(' '))
            .chain(fault)
            .collect();
    }
    let sign = lines.iter().position(|line| SIGNS.iter().any(|sign| line.contains(sign)));
    let Some(fault) = sign.or(lines.iter().position(is_error)) else {
        return lines[lines.len().saturating_sub(5)..].to_vec();
    };
    let is_frame = |line: &&str| {
        ["at ", "#"].iter().any(|start| line.trim_start().starts_with(start)) && line.contains(':')
    };
    let is_in_program = |line: &&str| {
        ![
            "java.base",
            "(node:",
            " node:",
            "/usr/",
            "sanitizer",
            "sysdeps",
            "nptl",
            "stdlib/",
            "libstdc",
            "<anonymous>)",
        ]
        .iter()
        .any(|part| line.contains(part))
    };
    let place = match lines[fault].contains("panicked at") {
        true => lines.get(fault + 1).copied(),
        false => lines[fault + 1..].iter().copied().filter(is_frame).find(is_in_program),
    };
    [lines[fault]].into_iter().chain(place).collect()
}

#[cfg(test)]
mod tests {
    use super::cause;

    #[test]
    fn each_language_gives_its_fault_and_its_line() {
        for (errors, expected) in [
            (
                "Traceback:\n  File \"m.py\", line 9, in <module>\n    f()\n  File \"m.py\", line 4, in f\n    a[3]\n    ~^^^\nIndexError: out of range\n",
                &["  File \"m.py\", line 4, in f", "    a[3]", "IndexError: out of range"][..],
            ),
            (
                "debug\nException in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.X.y(X.java:3)\n\tat Main.f(Main.java:7)\n\tat Main.main(Main.java:20)\n",
                &[
                    "Exception in thread \"main\" java.util.NoSuchElementException",
                    "\tat Main.f(Main.java:7)",
                ],
            ),
            (
                "m.js:3\nx[0]\n ^\n\nTypeError: x is undefined\n    at f (m.js:3:2)\n    at Module._load (node:internal/loader:9:1)\n\nNode.js v20\n",
                &["TypeError: x is undefined", "    at f (m.js:3:2)"],
            ),
            (
                "\nthread 'main' panicked at m.rs:2:5:\nindex out of bounds\nnote: run with\n",
                &["thread 'main' panicked at m.rs:2:5:", "index out of bounds"],
            ),
            ("oops\n", &["oops"]),
        ] {
            assert_eq!(cause(errors), expected);
        }
    }
}
