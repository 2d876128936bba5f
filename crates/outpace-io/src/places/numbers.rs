//! Numbers as spreadsheets write them.

use outpace_base::is_blank;

/// The last is the first's byte in Shift JIS, which a Western list full of them is taken to be in.
const DEGREE_SIGNS: [char; 3] = ['°', 'º', '\u{ff70}'];

/// `grouping` is the mark between thousands, if the file has one. Any other comma is a decimal one.
pub(super) fn number(field: &str, grouping: Option<char>) -> Option<f64> {
    if let (Ok(plain), None) = (field.parse::<f64>(), grouping) {
        return plain.is_finite().then_some(plain);
    }
    let is_gap = |letter| is_blank(letter) || Some(letter) == grouping;
    // "39 45" is degrees and minutes, not thousands.
    let mut groups = field.trim().split(is_blank).skip(1);
    let is_grouped = groups.all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let digits = field
        .trim_matches(|letter| {
            is_gap(letter) || DEGREE_SIGNS.contains(&letter) || "'\u{fffd}".contains(letter)
        })
        .replace(is_gap, "");
    let value: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    (value.is_finite() && is_grouped).then_some(value)
}

/// Whether a spreadsheet would take a field for a number.
pub fn is_number(field: &str) -> bool {
    number(field, None).is_some()
}

/// Such as `104°59'59.37"W` or `N 39 44.98`. `points` are the letters for plus and for minus.
pub(super) fn angle(field: &str, points: [char; 2]) -> Option<f64> {
    let field = field.trim_matches(is_blank).to_uppercase().replace('−', "-");
    let without = |point: char| field.strip_suffix(point).or(field.strip_prefix(point));
    let (rest, sign) = match (without(points[0]), without(points[1])) {
        (Some(rest), None) => (rest, 1.0),
        (None, Some(rest)) => (rest, -1.0),
        _ if field.contains(DEGREE_SIGNS) || field.contains('度') => {
            field.strip_prefix('-').map_or((&*field, 1.0), |rest| (rest, -1.0))
        }
        _ => return None,
    };
    let is_mark = |letter: char| {
        is_blank(letter)
            || DEGREE_SIGNS.contains(&letter)
            || "'’′\"”″:度分秒\u{fffd}".contains(letter)
    };
    let parts: Vec<_> = rest.split(is_mark).filter(|part| !part.is_empty()).collect();
    let mut degrees = 0.0;
    for (place, part) in parts.iter().enumerate() {
        let value = number(part, None)
            .filter(|value| (0.0..if place == 0 { 361.0 } else { 60.001 }).contains(value))?;
        degrees += Some(value).filter(|value| value.fract() == 0.0 || place + 1 == parts.len())?
            / 60_f64.powi(place as i32);
    }
    (1..=3).contains(&parts.len()).then_some(sign * degrees)
}

/// A mark that can only be between thousands, as another follows three digits later.
pub(super) fn grouping_in(field: &str) -> Option<char> {
    let is_mark = |byte: &u8| b",.".contains(byte);
    let is_group = |five: &&[u8]| {
        is_mark(&five[0]) && five[1..4].iter().all(u8::is_ascii_digit) && is_mark(&five[4])
    };
    let mark = char::from(field.as_bytes().windows(5).find(is_group)?[0]);
    number(field, Some(mark)).map(|_| mark)
}

/// The one point or comma of a number, and whether it may be between thousands, as in `1.250`.
pub(super) fn lone_mark(field: &str) -> Option<(char, bool)> {
    let field = field.trim();
    let mark = field.chars().find(|letter| ",.".contains(*letter))?;
    let (whole, rest) = field.split_once(mark).filter(|(_, rest)| !rest.contains([',', '.']))?;
    Some((mark, (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3))
}

/// A number as a field that has only one reading: `1.125` might be thousands.
pub(super) fn spell(number: f64) -> String {
    let text = number.to_string();
    if lone_mark(&text).is_some_and(|(_, is_doubtful)| is_doubtful) { text + "0" } else { text }
}
