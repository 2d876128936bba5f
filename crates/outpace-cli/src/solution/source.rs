//! Builds a source file with the user's own compiler, in a temporary folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use outpace_base::{Error, Fault, message};
use outpace_check::{Tongue, whole_program};
use outpace_io::contest::Rules;
use outpace_io::{Disk, Files};
use tempfile::TempDir;

use crate::failure::Failure;

/// What judges define, so that a solution reads standard input.
const AS_A_JUDGE: [&str; 2] = ["-DONLINE_JUDGE", "-DBOJ"];
const SANITIZERS: [&str; 5] = [
    "-g",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// A language, as a file's name tells it.
struct Toolchain {
    tongue: Tongue,
    /// The names that its compiler may have, the usual one first.
    tools: &'static [&'static str],
    /// Where to get that.
    package: &'static str,
}

impl Toolchain {
    fn of(path: &Path) -> Option<Self> {
        let (tongue, tools, package): (_, &[_], _) =
            match &*path.extension()?.to_str()?.to_lowercase() {
                "c" => (Tongue::C, &["gcc", "clang", "cc"], "GCC or Clang"),
                "cc" | "cpp" | "cxx" | "c++" => {
                    (Tongue::Cpp, &["g++", "clang++", "c++"], "GCC or Clang")
                }
                "java" => (Tongue::Java, &["javac"], "JDK"),
                "py" if cfg!(windows) => (Tongue::Python, &["py", "python"], "Python 3"),
                "py" => (Tongue::Python, &["python3", "pypy3"], "Python 3"),
                "js" | "cjs" | "mjs" => (Tongue::JavaScript, &["node", "nodejs"], "Node.js"),
                "rs" => (Tongue::Rust, &["rustc"], "Rust"),
                _ => return None,
            };
        Some(Self { tongue, tools, package })
    }
}

/// A program that is ready to run. Its folder goes when this does.
pub struct Built {
    pub command: Vec<OsString>,
    pub folder: TempDir,
    toolchain: Toolchain,
    /// The source's name in that folder, and the folder that it came from.
    name: String,
    home: PathBuf,
}

impl Built {
    pub fn new(path: &Path, rules: Rules) -> Result<Self, Failure> {
        let Some(toolchain) = Toolchain::of(path) else {
            let message = message!(
                "unknown-language",
                "cannot tell the language of {file}",
                file = path.display().to_string()
            );
            return Err(Failure::usage(
                message,
                message!(
                    "give-a-source",
                    "give a .c, .cpp, .java, .py, .js or .rs file, or a command after --"
                ),
            ));
        };
        let tongue = toolchain.tongue;
        let text = <dyn Files>::read_text(&Disk, path)?;
        let mut name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .trim_start_matches('-')
            .to_owned();
        let text = whole_program(rules, tongue, &text, &name);
        let mut main_class = String::new();
        if tongue == Tongue::Java {
            (name, main_class) = java_names(&text);
        } else if tongue == Tongue::Python {
            // Under such a name as `queue.py` or `re.py`, it would stand in for a module that it needs.
            name = "main.py".to_owned();
        }
        let folder = tempfile::Builder::new().prefix("outpace-").tempdir()?;
        fs::write(folder.path().join(&name), text)?;
        let home = std::path::absolute(path)?.with_file_name("");
        let mut built = Self { command: Vec::new(), folder, toolchain, name, home };

        let (name, program) = (&*built.name, built.program("main"));
        let command = match tongue {
            Tongue::C | Tongue::Cpp => built.compile_c(&["-O2"], "main").map(|()| vec![&*program]),
            Tongue::Rust => built
                .compile(&["-O", "--edition=2021", "--crate-name=main", "-o", &program, name])
                .map(|_| vec![&*program]),
            Tongue::Java => built.compile(&["-encoding", "UTF-8", "-d", ".", name]).map(|_| {
                vec![
                    "java",
                    "-Xss256m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-cp",
                    ".",
                    &main_class,
                ]
            }),
            Tongue::Python => {
                built.compile(&["-m", "py_compile", name]).map(|tool| vec![tool, name])
            }
            // Windows gives it too small a stack to say so.
            Tongue::JavaScript if cfg!(windows) => {
                built.compile(&["--check", name]).map(|tool| vec![tool, name])
            }
            Tongue::JavaScript => {
                built.compile(&["--check", name]).map(|tool| vec![tool, "--stack-size=60000", name])
            }
        };
        built.command = command?.into_iter().map(OsString::from).collect();
        if tongue == Tongue::Python {
            built.command[0] = built.interpreter()?.into();
        }
        Ok(built)
    }

    /// The same program with checks on its memory and arithmetic, if it is C or C++ and the compiler has them.
    pub fn sanitized(&self) -> Option<Vec<OsString>> {
        let is_c = matches!(self.toolchain.tongue, Tongue::C | Tongue::Cpp);
        (is_c && self.compile_c(&SANITIZERS, "checked").is_ok())
            .then(|| vec![self.program("checked").into()])
    }

    /// The Python behind its launcher. One such as pyenv's takes longer to start than most runs take.
    fn interpreter(&self) -> io::Result<String> {
        let said = Command::new(&self.command[0])
            .args(["-X", "utf8", "-c", "import sys; print(sys.executable)"])
            .current_dir(&self.folder)
            .output()?;
        Ok(String::from_utf8_lossy(&said.stdout).trim_end().to_owned())
    }

    fn program(&self, name: &str) -> String {
        format!("{}{}", self.folder.path().join(name).display(), std::env::consts::EXE_SUFFIX)
    }

    fn compile_c(&self, flags: &[&str], output: &str) -> Result<(), Failure> {
        let kind = if self.toolchain.tongue == Tongue::C {
            ["-std=gnu11", "-xc"]
        } else {
            ["-std=gnu++17", "-xc++"]
        };
        let stack = if cfg!(windows) { &["-Wl,--stack,268435456"][..] } else { &[] };
        let files = [
            "-w",
            "-iquote",
            &self.home.to_string_lossy(),
            &self.name,
            "-o",
            &self.program(output),
            "-lm",
        ]
        .map(str::to_owned);
        self.compile(
            &[flags, &AS_A_JUDGE, &kind, stack, &files.each_ref().map(String::as_str)].concat(),
        )
        .map(drop)
    }

    /// Returns the tool that did it.
    fn compile(&self, args: &[&str]) -> Result<&'static str, Failure> {
        let Toolchain { tools, package, .. } = self.toolchain;
        for tool in tools {
            let done = match Command::new(tool)
                .args(args)
                .current_dir(&self.folder)
                .stdin(Stdio::null())
                .output()
            {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                done => done?,
            };
            let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
            if done.status.success() {
                return Ok(tool);
            }
            let error = Error::new(
                Fault::BadSetting,
                message!("does-not-compile", "{file} does not compile", file = self.name.as_str()),
                message!("mend-and-check", "mend it, and check it again"),
            );
            return Err(Failure::Compile { error, said });
        }
        let message = message!(
            "no-compiler",
            "there is no {tool} to build {file} with",
            tool = tools[0],
            file = self.name.as_str()
        );
        Err(Failure::usage(
            message,
            message!(
                "install-compiler",
                "install {package}, or give your own command after --",
                package
            ),
        ))
    }
}

/// The name that javac wants for a source, and the class whose `main` is to be run.
fn java_names(text: &str) -> (String, String) {
    let (mut package, mut public, mut main, mut class) = (String::new(), None, None, "Main");
    let (code, mut depth) = (without_remarks(text), 0);
    let words: Vec<_> = code
        .split_inclusive(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter))
        .collect();
    let words: Vec<_> = words.into_iter().map(str::trim).filter(|word| !word.is_empty()).collect();
    let name_at = |index: usize| {
        words.get(index).map_or("", |word| word.trim_end_matches(['{', ';', '<', '(']))
    };
    for (index, word) in words.iter().enumerate() {
        match name_at(index) {
            "package" if depth == 0 => package = format!("{}.", name_at(index + 1)),
            "class" if depth == 0 => {
                class = name_at(index + 1);
                public = public
                    .or(words[index.saturating_sub(2)..index].contains(&"public").then_some(class));
            }
            "void" if name_at(index + 1) == "main" => main = main.or(Some(class)),
            _ => {}
        }
        depth += i32::from(word.ends_with('{')) - i32::from(word.ends_with('}'));
    }
    let main = main.unwrap_or(class);
    (format!("{}.java", public.unwrap_or(main)), package + main)
}

/// Without comments, and what is in quotes.
fn without_remarks(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(letter) = text.chars().next() {
        let pairs = [("//", "\n"), ("/*", "*/"), ("'\\''", ""), ("\"", "\""), ("'", "'")];
        match pairs.into_iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close))) {
            Some((rest, close)) => {
                let is_end = |&(at, _): &(usize, &str)| {
                    close.len() > 1 || !rest[..at].ends_with('\\') || rest[..at].ends_with("\\\\")
                };
                text = rest
                    .match_indices(close)
                    .find(is_end)
                    .map_or("", |(at, _)| &rest[at + close.len()..]);
                code.push(' ');
            }
            None => {
                code.push(letter);
                text = &text[letter.len_utf8()..];
            }
        }
    }
    code
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_java_source_has_its_own_names() {
        for (text, file, class) in [
            ("class Main{public static void main(String[] a){}}", "Main.java", "Main"),
            (
                "package boj.g4; // class X {\nclass P { char c = '{'; }\npublic class 불_4179 { static class Q {} static void main (",
                "불_4179.java",
                "boj.g4.불_4179",
            ),
            (
                "/* public class Old { */ public class Solution { String s = \"\\\"}\"; } class Main { void main(",
                "Solution.java",
                "Main",
            ),
        ] {
            assert_eq!(super::java_names(text), (file.to_owned(), class.to_owned()));
        }
    }
}
