//! A game's loop: the fire spreads, an ember lands, and in each frame every guard takes its best move.

use outpace::{Error, Grid, Kind, Search};

const SIZE: [usize; 2] = [9, 20];

fn main() -> Result<(), Error> {
    let mut grid = Grid::new(SIZE[0], SIZE[1])?;
    grid.set([4, 19], Kind::Exit)?;
    grid.set([0, 0], Kind::Source)?;
    // A stream, which the fire crosses only at its southern end.
    for row in 0..SIZE[0] - 1 {
        grid.set([row, 10], Kind::Protected)?;
    }
    grid.add_source([0, 14], 4)?;

    let mut search = Search::new();
    let mut guards = vec![("Ash", [6, 13]), ("Birch", [6, 3]), ("Cedar", [1, 1])];
    for frame in 0..20 {
        // One search serves every guard. Do it in each frame, and the grid may change at will.
        let deadline = search.deadline(&grid)?;
        let is_in_time = |cell| deadline.at(cell).is_some_and(|time| time > frame.into());
        let is_anyone_trapped = guards.iter().any(|guard| !is_in_time(guard.1));
        let survival = is_anyone_trapped.then(|| deadline.survival(frame)).transpose()?;
        guards.retain_mut(|(name, cell)| {
            let next = match &survival {
                Some(survival) => survival.next(*cell),
                None => deadline.next(*cell),
            };
            match next {
                Some(next) => *cell = next,
                None if is_in_time(*cell) => println!("frame {frame}: {name} is out"),
                None => println!("frame {frame}: {name} can do no better than to stay at {cell:?}"),
            }
            next.is_some()
        });
    }
    Ok(())
}
