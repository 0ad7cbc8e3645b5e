//! A fireball kernel to start from: each step adds the balls to a grid of sums, and reads it back.
//!
//!   shark bench fireball -n 50 --kernel examples/kernels/fireball.rs --vs scalar

const DIRECTIONS: [(i64, i64); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, Copy, Default)]
struct Ball {
    row: i64,
    column: i64,
    mass: u64,
    speed: i64,
    direction: usize,
}

/// The balls that have landed in one cell: the first, with the masses and speeds of all.
#[derive(Clone, Copy, Default)]
struct Cell {
    sums: Ball,
    count: i64,
    has_mixed_directions: bool,
}

/// # Safety
///
/// `balls` holds `r c m s d` for each of `m` balls, as in the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solve_fireball(n: u32, m: u32, k: u64, balls: *const u32) -> u64 {
    // SAFETY: the caller promises that many numbers.
    let rows = unsafe { std::slice::from_raw_parts(balls.cast::<[u32; 5]>(), m as usize) };
    let ball = |row: &[u32; 5]| {
        let [row, column, mass, speed, direction] = row.map(i64::from);
        let (mass, direction) = (mass as u64, direction as usize);
        Ball { row: row - 1, column: column - 1, mass, speed, direction }
    };
    let mut balls: Vec<Ball> = rows.iter().map(ball).collect();
    let mut grid = vec![Cell::default(); (n * n) as usize];
    for _ in 0..k {
        step(&mut balls, &mut grid, n.into());
    }
    balls.iter().map(|ball| ball.mass).sum()
}

fn step(balls: &mut Vec<Ball>, grid: &mut [Cell], size: i64) {
    let mut landed_in = Vec::new();
    for mut ball in balls.drain(..) {
        let (down, right) = DIRECTIONS[ball.direction];
        ball.row = (ball.row + down * ball.speed).rem_euclid(size);
        ball.column = (ball.column + right * ball.speed).rem_euclid(size);
        let index = (ball.row * size + ball.column) as usize;
        let cell = &mut grid[index];
        if cell.count == 0 {
            cell.sums = ball;
            landed_in.push(index);
        } else {
            cell.sums.mass += ball.mass;
            cell.sums.speed += ball.speed;
            cell.has_mixed_directions |= cell.sums.direction % 2 != ball.direction % 2;
        }
        cell.count += 1;
    }
    for index in landed_in {
        let Cell { sums, count, has_mixed_directions } = std::mem::take(&mut grid[index]);
        if count == 1 {
            balls.push(sums);
        } else if sums.mass >= 5 {
            let piece = Ball { mass: sums.mass / 5, speed: sums.speed / count, ..sums };
            let directions = (usize::from(has_mixed_directions)..8).step_by(2);
            balls.extend(directions.map(|direction| Ball { direction, ..piece }));
        }
    }
}
