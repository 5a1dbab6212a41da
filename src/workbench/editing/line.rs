//! The cells that a drag covers.

use crate::world::Pos;

/// One of the two directions within a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across the screen.
    X,
    /// Down the screen.
    Z,
}

impl Axis {
    /// The axis along which two cells lie further apart.
    pub fn between(from: Pos, to: Pos) -> Self {
        let apart = to - from;
        if apart.x.abs() >= apart.z.abs() {
            Self::X
        } else {
            Self::Z
        }
    }

    /// Where a walk from `from` along this axis comes level with `to`.
    fn corner(self, from: Pos, to: Pos) -> Pos {
        match self {
            Self::X => Pos { x: to.x, ..from },
            Self::Z => Pos { z: to.z, ..from },
        }
    }
}

/// The row or column from `from` that ends nearest to `to`.
pub fn straight(from: Pos, to: Pos) -> Vec<Pos> {
    trail(from, Axis::between(from, to).corner(from, to))
}

/// An L from `from` to `to` whose first leg runs along `first`.
pub fn elbow(from: Pos, to: Pos, first: Axis) -> Vec<Pos> {
    let corner = first.corner(from, to);
    let mut cells = trail(from, corner);
    cells.extend(&trail(corner, to)[1..]);
    cells
}

/// The cells nearest to the line from `from` to `to`, both included, on the layer of `from`.
pub fn trail(from: Pos, to: Pos) -> Vec<Pos> {
    let apart = to - from;
    let steps = apart.x.abs().max(apart.z.abs());
    let part = |length: i32, step: i32| {
        (f64::from(length) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps)
        .map(|step| from + Pos::flat(part(apart.x, step), part(apart.z, step)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells<const N: usize>(cells: [(i32, i32); N]) -> [Pos; N] {
        cells.map(|(x, z)| Pos::flat(x, z))
    }

    #[test]
    fn a_straight_line_ignores_the_shorter_axis() {
        let line = straight(Pos::flat(0, 0), Pos::flat(1, -2));
        assert_eq!(line, cells([(0, 0), (0, -1), (0, -2)]));
    }

    #[test]
    fn an_elbow_bends_after_its_first_leg() {
        let [from, to] = cells([(0, 0), (2, 1)]);
        assert_eq!(
            elbow(from, to, Axis::X),
            cells([(0, 0), (1, 0), (2, 0), (2, 1)])
        );
        assert_eq!(
            elbow(from, to, Axis::Z),
            cells([(0, 0), (0, 1), (1, 1), (2, 1)])
        );
        assert_eq!(elbow(from, from, Axis::Z), [from]);
    }
}
