use std::fmt;

/// `[row, col]`.
pub type Cell = [usize; 2];

/// Whether the edge is a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// It is not.
    Closed,
    /// Standing on it is.
    Exit,
    /// Stepping off it is.
    StepOff,
}

/// A map and its rules, as plain data.
#[derive(Clone, Debug)]
pub struct Map {
    /// `.` is open, `#` a wall, `F` a source, `E` an exit and `D` a shelter.
    pub cells: Vec<Vec<u8>>,
    /// Where the runner is.
    pub start: Cell,
    /// Whether the edge is a way out.
    pub border: Border,
    /// The runner's moves in a tick.
    pub pace: u16,
    /// Whether the runner may take an exit just as the hazard does.
    pub exit_wins_ties: bool,
}

impl Map {
    /// A map of one symbol, under the rules of Fire!.
    pub fn filled(rows: usize, cols: usize, symbol: u8) -> Self {
        let cells = vec![vec![symbol; cols]; rows];
        Self { cells, start: [0, 0], border: Border::StepOff, pace: 1, exit_wins_ties: false }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cells[0].len()
    }

    /// The symbol of a cell.
    pub fn at(&self, [row, col]: Cell) -> u8 {
        self.cells[row][col]
    }

    /// Replaces the symbol of a cell.
    pub fn put(&mut self, [row, col]: Cell, symbol: u8) {
        self.cells[row][col] = symbol;
    }

    /// Every cell, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| [row, col]))
    }

    /// The cells beside one, walls included.
    pub fn beside(&self, [row, col]: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = (self.rows(), self.cols());
        [[row.wrapping_sub(1), col], [row + 1, col], [row, col.wrapping_sub(1)], [row, col + 1]]
            .into_iter()
            .filter(move |&[row, col]| row < rows && col < cols)
    }

    /// The rows as text, with `symbols` for an open cell, a wall, the runner and a source.
    pub fn text(&self, symbols: [u8; 4]) -> String {
        let symbol = |cell| match self.at(cell) {
            _ if cell == self.start => symbols[2],
            b'.' => symbols[0],
            b'#' => symbols[1],
            b'F' => symbols[3],
            other => other,
        };
        let row =
            |row| (0..self.cols()).map(move |col| char::from(symbol([row, col]))).chain(['\n']);
        (0..self.rows()).flat_map(row).collect()
    }

    /// The map as a Fire! file.
    pub fn fire_text(&self) -> String {
        format!("{} {}\n{}", self.rows(), self.cols(), self.text(*b".#JF"))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { border, pace, exit_wins_ties, .. } = self;
        let under = char::from(self.at(self.start));
        writeln!(
            f,
            "{border:?}, pace {pace}, exit wins ties: {exit_wins_ties}, runner on {under}"
        )?;
        f.write_str(&self.fire_text())
    }
}
