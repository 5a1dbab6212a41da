//! How tiles bear on their neighbours: which are solid, which doors cut down, and so on.
//!
//! These lists cover all of the game's tiles, most of which the catalogue lacks. A tile that joins
//! the catalogue is in them already.

use super::{Frame, Release, Tile, TileId};

impl TileId {
    /// Whether an actuator cannot move it even if it is solid: doors, tracks, trapdoors, tall
    /// gates and golf cups, and from 1.4.5 on bubbles.
    pub(super) fn resists_actuators(self, release: Release) -> bool {
        matches!(self.0, 10 | 314 | 386..=389 | 476) || self.0 == 379 && release >= Release::V1_4_5
    }

    /// Whether an opening trapdoor or door cuts it down: plants, cobwebs, pots and the like.
    #[rustfmt::skip]
    pub(super) fn is_cuttable(self) -> bool {
        matches!(
            self.0,
            3 | 24 | 28 | 32 | 51 | 52 | 61 | 62 | 69 | 71 | 73 | 74 | 82..=84 | 110 | 113 | 115
                | 184 | 201 | 205 | 231 | 236 | 254 | 352 | 382 | 444 | 454 | 484 | 485 | 518 | 519
                | 528 | 529 | 549 | 636..=638 | 654 | 655 | 711
        )
    }

    /// Whether an opening door breaks it. Doors also break stalactites, and from 1.4.5 on drips.
    pub(super) fn yields_to_doors(self, release: Release) -> bool {
        let drips = matches!(self.0, 373..=375 | 461 | 709);
        self.is_cuttable() || self.0 == 165 || drips && release >= Release::V1_4_5
    }

    /// Whether it keeps the block beneath it solid: trees, chests, altars and the like.
    #[rustfmt::skip]
    pub(super) fn needs_firm_floor(self) -> bool {
        matches!(
            self.0,
            5 | 21 | 26 | 72 | 77 | 88 | 237 | 323 | 441 | 467 | 468 | 470 | 475 | 488
                | 583..=589 | 596 | 597 | 616 | 634
        )
    }

    pub(super) fn is_platform(self) -> bool {
        matches!(self.0, 19 | 427 | 435..=439)
    }

    pub(super) fn is_beam(self) -> bool {
        matches!(self.0, 124 | 561 | 574..=578)
    }

    /// Platforms, tables, shelves and cages.
    #[rustfmt::skip]
    pub(super) fn is_table(self) -> bool {
        self.is_platform() || matches!(
            self.0,
            14 | 18 | 87 | 88 | 101 | 114 | 275..=281 | 285 | 286 | 296..=299 | 309 | 310 | 339
                | 358 | 359 | 361..=364 | 376 | 380 | 391..=394 | 405 | 413 | 414 | 469 | 532 | 533
                | 538 | 542 | 544 | 550 | 551 | 553..=556 | 558 | 559 | 582 | 599..=612 | 619 | 629
                | 632 | 640 | 643..=645 | 710
        )
    }

    /// The solid tiles that nothing hangs on: doors, wooden spikes and stacked bars.
    pub(super) fn refuses_attachments(self) -> bool {
        matches!(self.0, 10 | 232 | 239 | 387 | 388)
    }
}

impl Tile {
    /// The width and height of what falls when this cell is cut. Most such tiles are not listed.
    pub(super) fn cut_size(self) -> (i32, i32) {
        match self.id.0 {
            165 if self.frame.y < 72 => (1, 2),
            231 => (3, 3),
            236 | 254 | 444 | 484 | 485 | 654 | 711 => (2, 2),
            454 => (4, 3),
            _ => self.size(),
        }
    }

    /// Whether creatures stand on it. Most unframed tiles are solid, and few framed ones are.
    #[rustfmt::skip]
    pub fn is_solid(self) -> bool {
        if self.frame == Frame::NONE {
            !matches!(
                self.id.0,
                32 | 51 | 52 | 62 | 69 | 80 | 115 | 124 | 131 | 205 | 213 | 214 | 336 | 340..=344
                    | 351..=353 | 365 | 366 | 382 | 449..=451 | 504 | 528 | 561 | 574..=578 | 636
                    | 638 | 655 | 697
            )
        } else {
            matches!(
                self.id.0,
                10 | 19 | 137 | 138 | 235 | 239 | 380 | 387 | 388 | 427 | 435..=439 | 476 | 484 | 664
                    | 711..=716 | 726
            )
        }
    }
}
