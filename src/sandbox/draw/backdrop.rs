//! The faint lines between cells.

use bevy::{prelude::*, sprite::Anchor};

use super::{colour, depth, placement};
use crate::{
    art::palette,
    sandbox::{Frame, View, corner},
    world::Pos,
};

/// Below this many pixels a cell, the lines would only be noise.
const LEAST_ZOOM: f64 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rule.in_set(Frame::Draw));
}

#[derive(Component)]
struct Line;

fn rule(
    mut commands: Commands,
    view: Res<View>,
    mut ruled: Local<View>,
    mut lines: Query<(Entity, &mut Transform), With<Line>>,
) {
    if *ruled == *view {
        return;
    }
    ruled.clone_from(&view);
    let cells = view.cells(0.0);
    let length = view.window() + view.zoom() as f32;
    let columns =
        (cells.min.x..=cells.max.x).map(|x| (Pos { x, ..cells.min }, Vec2::new(1.0, length.y)));
    let rows =
        (cells.min.z..=cells.max.z).map(|z| (Pos { z, ..cells.min }, Vec2::new(length.x, 1.0)));
    let wanted = columns
        .chain(rows)
        .take_while(|_| view.zoom() >= LEAST_ZOOM);

    let mut spare = lines.iter_mut();
    for (start, size) in wanted {
        let place = placement(&view, corner(start), 1.0, depth::GRID).with_scale(size.extend(1.0));
        match spare.next() {
            Some((_, mut transform)) => *transform = place,
            None => {
                let line = Sprite::from_color(colour(palette::GRID), Vec2::ONE);
                commands.spawn((
                    Line,
                    Sprite {
                        anchor: Anchor::TopLeft,
                        ..line
                    },
                    place,
                ));
            }
        }
    }
    for (entity, _) in spare {
        commands.entity(entity).despawn();
    }
}
