use std::fmt;
use std::str::FromStr;

use outpace::Edge;

use crate::Error;

/// A contest problem: its symbols, header, way out and spelling of the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rules(pub(super) &'static Spec);

#[derive(PartialEq, Eq)]
pub(super) struct Spec {
    name: &'static str,
    title: &'static str,
    /// Whether the file starts with the number of its maps.
    pub counted: bool,
    pub header: Header,
    pub open: u8,
    pub wall: u8,
    pub runner: u8,
    pub source: u8,
    pub shelter: Option<u8>,
    pub edge: Edge,
    pub reply: Reply,
    /// The answer when there is no way out.
    pub failure: &'static str,
}

/// What the two numbers above a map are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    RowsCols,
    ColsRows,
}

/// What the judge asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    Time,
    Moves,
}

const FIRE: Spec = Spec {
    name: "boj-4179",
    title: "Baekjoon 4179, Fire!",
    counted: false,
    header: Header::RowsCols,
    open: b'.',
    wall: b'#',
    runner: b'J',
    source: b'F',
    shelter: None,
    edge: Edge::StepOff,
    reply: Reply::Time,
    failure: "IMPOSSIBLE",
};

impl Rules {
    /// Baekjoon 4179, Fire!
    pub const BOJ_4179: Self = Self(&FIRE);
    /// Baekjoon 3055, Escape (COCI, Slikar).
    pub const BOJ_3055: Self = Self(&Spec {
        name: "boj-3055",
        title: "Baekjoon 3055, Escape",
        wall: b'X',
        runner: b'S',
        source: b'*',
        shelter: Some(b'D'),
        edge: Edge::Closed,
        failure: "KAKTUS",
        ..FIRE
    });
    /// UVa 11624, Fire!: several maps of Baekjoon 4179 in one file.
    pub const UVA_11624: Self =
        Self(&Spec { name: "uva-11624", title: "UVa 11624, Fire!", counted: true, ..FIRE });
    /// Baekjoon 5427, Fire (BAPC 2012).
    pub const BOJ_5427: Self = Self(&Spec {
        name: "boj-5427",
        title: "Baekjoon 5427, Fire",
        counted: true,
        header: Header::ColsRows,
        runner: b'@',
        source: b'*',
        ..FIRE
    });
    /// CSES 1194, Monsters.
    pub const CSES_1194: Self = Self(&Spec {
        name: "cses-1194",
        title: "CSES 1194, Monsters",
        runner: b'A',
        source: b'M',
        edge: Edge::Exit,
        reply: Reply::Moves,
        failure: "NO",
        ..FIRE
    });

    /// Every rule set. Later releases may add more.
    pub const ALL: &[Self] =
        &[Self::BOJ_4179, Self::BOJ_3055, Self::UVA_11624, Self::BOJ_5427, Self::CSES_1194];

    /// The name that `--rules` takes, such as `boj-4179`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The judge, and its name for the problem.
    pub fn title(self) -> &'static str {
        self.0.title
    }

    /// Each symbol and its meaning, in words.
    pub fn legend(self) -> String {
        let meanings = ["open", "wall", "runner", "source", "goal"];
        let pairs = self
            .symbols()
            .zip(meanings)
            .map(|(symbol, meaning)| format!("{} {meaning}", char::from(symbol)));
        pairs.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn symbols(self) -> impl Iterator<Item = u8> {
        let Spec { open, wall, runner, source, shelter, .. } = *self.0;
        [open, wall, runner, source].into_iter().chain(shelter)
    }

    /// The symbol that a character stands for, in either case.
    pub(super) fn symbol(self, letter: char) -> Option<u8> {
        self.symbols().find(|&symbol| char::from(symbol) == letter.to_ascii_uppercase())
    }
}

impl Header {
    /// The rows and columns that a header gives.
    pub fn size(self, [first, second]: [usize; 2]) -> [usize; 2] {
        match self {
            Self::RowsCols => [first, second],
            Self::ColsRows => [second, first],
        }
    }

    /// The header of a map with these rows and columns.
    pub fn spell(self, size: [usize; 2]) -> String {
        let [first, second] = self.size(size);
        format!("{first} {second}")
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::RowsCols => "the rows, then the columns",
            Self::ColsRows => "the columns, then the rows",
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|rules| rules.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names: Vec<_> = Self::ALL.iter().map(|rules| rules.name()).collect();
                Error::new(
                    format!("no rules are called {name:?}"),
                    format!("use one of {}", names.join(", ")),
                )
            },
        )
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
