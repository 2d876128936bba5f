// Escape. The clock ticks for each cell that is queued.
use std::collections::VecDeque;

fn main() {
    let lines = std::io::stdin().lines().skip(1);
    let mut map: Vec<Vec<u8>> = lines.map(|line| line.unwrap().into_bytes()).collect();
    let (mut queue, mut time) = (VecDeque::new(), 0);
    for symbol in [b'*', b'S'] {
        for (row, cells) in map.iter().enumerate() {
            queue.extend((0..cells.len()).filter(|&col| cells[col] == symbol).map(|col| (row, col)));
        }
    }
    while let Some((row, col)) = queue.pop_front() {
        let symbol = map[row][col];
        for (r, c) in [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))] {
            match map.get(r).and_then(|cells| cells.get(c)) {
                Some(b'D') if symbol == b'S' => return println!("{}", time + 1),
                Some(b'.') => {
                    map[r][c] = symbol;
                    time += u32::from(symbol == b'S');
                    queue.push_back((r, c));
                }
                _ => {}
            }
        }
    }
    println!("KAKTUS");
}
