//! Tables of typed columns. A column is declared once, and every output has it.

use std::borrow::Cow;
use std::sync::Arc;

use outpace::Cell;
use outpace_geo::vector::Shape;
use outpace_model::{MapKind, PlaceStatus, RoadName};

use super::values::rounded;

/// A column's name, and what it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its name.
    pub name: Cow<'static, str>,
    /// What it holds.
    pub holds: Holds,
}

/// What a column holds, which decides how every output rounds and spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Words.
    Text,
    /// True or false.
    Truth,
    /// Integers.
    Whole,
    /// Numbers that are given as they are.
    Number,
    /// Numbers that are rounded to so many decimals.
    Rounded(u8),
    /// Seconds, which are rounded toward early.
    Time,
    /// Such times, with infinity for no deadline and minus infinity for no way out.
    Deadline,
    /// Statuses. A raster has their codes, and everything else their names.
    Status,
    /// Lists, which only GeoJSON has.
    List,
}

/// One field of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing.
    Null,
    /// One of outpace's own words.
    Word(&'static str),
    /// Someone's text.
    Text(Arc<str>),
    /// True or false.
    Truth(bool),
    /// An integer.
    Whole(i64),
    /// A number. A file leaves out one that is not finite.
    Number(f64),
    /// Several values.
    List(Vec<Value>),
}

/// A value for each column, and where they belong.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Its point or its line, if it has one.
    pub shape: Option<Shape>,
    /// Its values.
    pub values: Vec<Value>,
}

impl Column {
    pub(crate) const fn new(name: &'static str, holds: Holds) -> Self {
        Self { name: Cow::Borrowed(name), holds }
    }
}

impl Holds {
    /// How many decimals it has, if that is fixed.
    pub(crate) fn decimals(self) -> Option<u8> {
        match self {
            Self::Rounded(decimals) => Some(decimals),
            Self::Time | Self::Deadline => Some(2),
            _ => None,
        }
    }

    pub(crate) fn round(self, value: Value) -> Value {
        match (self, value) {
            (Self::Rounded(decimals), Value::Number(number)) => rounded(number, decimals).into(),
            (Self::Time | Self::Deadline, Value::Number(time)) => {
                ((time * 100.0).floor() / 100.0).into()
            }
            (_, value) => value,
        }
    }
}

/// The name of the column for a route's time.
pub(crate) fn travel_column(kind: MapKind) -> &'static str {
    match kind {
        MapKind::Terrain => "walk_s",
        MapKind::Roads => "travel_s",
    }
}

/// Adds the values of the row with a number to a row. Returns whether there is such a row.
type Filler = Arc<dyn Fn(usize, &mut Row) -> bool + Send + Sync>;

/// Rows that are made as they are read, so that a million routes need not fit in memory.
#[derive(Clone)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    /// The numbers of its rows are less than this. Some may be missing.
    pub len: usize,
    fillers: Vec<Filler>,
}

impl Table {
    /// A row for each number below `len` that has one.
    pub fn from_rows(
        columns: Vec<Column>,
        len: usize,
        rows: impl Fn(usize) -> Option<Row> + Send + Sync + 'static,
    ) -> Self {
        let fill = move |number, row: &mut Row| {
            let Some(Row { shape, values }) = rows(number) else { return false };
            row.values.extend(values);
            row.shape = row.shape.take().or(shape);
            true
        };
        Self { columns, len, fillers: vec![Arc::new(fill)] }
    }

    pub fn row(&self, number: usize) -> Option<Row> {
        let mut row = Row { shape: None, values: Vec::with_capacity(self.columns.len()) };
        self.fillers.iter().all(|fill| fill(number, &mut row)).then_some(row)
    }

    pub fn into_rows(self) -> impl Iterator<Item = Row> {
        (0..self.len).filter_map(move |number| self.row(number))
    }

    /// With more columns, of the same rows.
    pub fn beside(mut self, more: Self) -> Self {
        self.columns.extend(more.columns);
        self.fillers.extend(more.fillers);
        self
    }

    /// All that one column holds.
    #[cfg(test)]
    pub fn column(&self, name: &str) -> Vec<Value> {
        let index = self.columns.iter().position(|column| column.name == name).unwrap();
        self.clone().into_rows().map(|row| row.values[index].clone()).collect()
    }
}

type Getter<Record, T> = Box<dyn Fn(&Record) -> T + Send + Sync>;

/// Declares a table: each column says how to get its value from a row's record.
pub(crate) struct Columns<Record> {
    columns: Vec<(Column, Getter<Record, Value>)>,
    shape: Option<Getter<Record, Option<Shape>>>,
}

impl<Record: 'static> Columns<Record> {
    pub fn new() -> Self {
        Self { columns: Vec::new(), shape: None }
    }

    pub fn shape(self, shape: impl Fn(&Record) -> Option<Shape> + Send + Sync + 'static) -> Self {
        Self { shape: Some(Box::new(shape)), ..self }
    }

    pub fn add<T: Into<Value>>(
        mut self,
        name: &'static str,
        holds: Holds,
        get: impl Fn(&Record) -> T + Send + Sync + 'static,
    ) -> Self {
        let value = move |record: &Record| holds.round(get(record).into());
        self.columns.push((Column::new(name, holds), Box::new(value)));
        self
    }

    /// Takes back the last column, unless it is wanted.
    pub fn only_if(mut self, is_wanted: bool) -> Self {
        self.columns.truncate(self.columns.len() - usize::from(!is_wanted));
        self
    }

    /// A row for each number below `len` that has a record.
    pub fn table(
        self,
        len: usize,
        record: impl Fn(usize) -> Option<Record> + Send + Sync + 'static,
    ) -> Table {
        let ((columns, getters), shape): ((_, Vec<_>), _) =
            (self.columns.into_iter().unzip(), self.shape);
        let fill = move |number, row: &mut Row| {
            let Some(record) = record(number) else { return false };
            row.values.extend(getters.iter().map(|get| get(&record)));
            row.shape = row.shape.take().or_else(|| shape.as_ref()?(&record));
            true
        };
        Table { columns, len, fillers: vec![Arc::new(fill)] }
    }

    /// A row for each of these records.
    pub fn table_of(self, records: impl Into<Arc<[Record]>>) -> Table
    where
        Record: Clone + Send + Sync,
    {
        let records = records.into();
        self.table(records.len(), move |number| records.get(number).cloned())
    }
}

macro_rules! value_from {
    ($($from:ty => $convert:expr,)*) => {
        $(impl From<$from> for Value {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        })*
    };
}

value_from! {
    &'static str => Self::Word,
    Arc<str> => Self::Text,
    RoadName => |name: RoadName| Self::Text(name.text()),
    bool => Self::Truth,
    usize => |whole: usize| Self::Whole(whole as i64),
    f64 => Self::Number,
    PlaceStatus => |status: PlaceStatus| Self::Word(status.name()),
    Cell => |cell: Cell| Self::List(cell.map(Self::from).to_vec()),
    Vec<f64> => |numbers: Vec<f64>| Self::List(numbers.into_iter().map(Self::Number).collect()),
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_rounded_toward_early_and_rows_may_be_missing() {
        let columns = Columns::new()
            .add("time", Holds::Deadline, |&time: &f64| time)
            .add("unwanted", Holds::Truth, |_| true)
            .only_if(false)
            .add("near", Holds::Rounded(2), |&time| time);
        let table =
            columns.table(4, |row| [Some(1.239), None, Some(-0.001), Some(f64::INFINITY)][row]);
        assert_eq!(table.columns.len(), 2);
        assert_eq!(table.column("time"), [1.23, -0.01, f64::INFINITY].map(Value::from));
        assert_eq!(table.column("near"), [1.24, 0.0, f64::INFINITY].map(Value::from));
    }
}
