//! A game's loop: the fire grows each frame, and a guard asks for the way out again.

use outpace::{Error, Grid, Kind, Search};

fn main() -> Result<(), Error> {
    let mut grid = Grid::new(9, 20)?;
    grid.set([4, 19], Kind::Exit)?;
    grid.set([0, 0], Kind::Source)?;
    let fire = grid.arrival()?;

    let (mut search, mut guard) = (Search::new(), [6, 3]);
    for frame in 1.. {
        let Some(escape) = search.escape(&grid, guard, 0)? else {
            println!("trapped at {guard:?}");
            break;
        };
        let Some(next) = escape.route().cells().nth(1) else {
            println!("out at {guard:?}");
            break;
        };
        println!("frame {frame}: to {next:?}, {} from the exit", escape.time() - 1.0);
        guard = next;
        for cell in (0..grid.rows()).flat_map(|row| (0..20).map(move |col| [row, col])) {
            if fire.at(cell) == Some(frame.into()) {
                grid.set(cell, Kind::Source)?;
            }
        }
    }
    Ok(())
}
