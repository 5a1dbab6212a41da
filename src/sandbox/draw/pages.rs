//! Shows the pages of the far view. Old pages stay behind until what replaces them is complete.

use bevy::{asset::RenderAssetUsages, prelude::*, sprite::Anchor};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Detail, depth, image,
    map::{PageKey, SIDE},
    placement,
    tilemaps::Backlog,
};
use crate::{
    art::palette::Rgba,
    sandbox::{Frame, View, corner},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pages>()
        .add_systems(Update, (exchange, position).chain().in_set(Frame::Draw));
}

#[derive(Resource, Default)]
pub(super) struct Pages {
    arrived: Vec<(PageKey, Option<Vec<Rgba>>)>,
    shown: FxHashMap<PageKey, Entity>,
    /// The pages that belong to the present view.
    current: FxHashSet<PageKey>,
    /// Whether those cover it.
    complete: bool,
}

impl Pages {
    pub fn receive(
        &mut self,
        painted: Vec<(PageKey, Option<Vec<Rgba>>)>,
        current: FxHashSet<PageKey>,
        complete: bool,
    ) {
        self.arrived.extend(painted);
        (self.current, self.complete) = (current, complete);
    }
}

fn exchange(
    mut commands: Commands,
    pages: ResMut<Pages>,
    mut images: ResMut<Assets<Image>>,
    detail: Res<Detail>,
    backlog: Res<Backlog>,
    view: Res<View>,
) {
    let Pages {
        arrived,
        shown,
        current,
        complete,
    } = pages.into_inner();
    for (key, texels) in arrived.drain(..) {
        let Some(texels) = texels else {
            current.remove(&key);
            continue;
        };
        let picture = image(
            SIDE as u32,
            SIDE as u32,
            texels.into_flattened(),
            RenderAssetUsages::RENDER_WORLD,
        );
        let sprite = Sprite {
            anchor: Anchor::TopLeft,
            custom_size: Some(Vec2::ONE),
            ..Sprite::from_image(images.add(picture))
        };
        let entity = *shown
            .entry(key)
            .or_insert_with(|| commands.spawn_empty().id());
        commands.entity(entity).insert(sprite);
    }
    if *detail == Detail::Near {
        current.clear();
        *complete = backlog.is_empty();
    }
    let window = Rect::from_corners(Vec2::ZERO, view.window());
    let stands_in =
        |key: &PageKey| !*complete && !view.rect(key.region()).intersect(window).is_empty();
    for (_, entity) in shown.extract_if(|key, _| !current.contains(key) && !stands_in(key)) {
        commands.entity(entity).despawn();
    }
}

fn position(view: Res<View>, pages: Res<Pages>, mut transforms: Query<&mut Transform>) {
    for (key, &entity) in &pages.shown {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            let depth = if pages.current.contains(key) {
                depth::MAP
            } else {
                depth::OLD_MAP
            };
            let region = key.region();
            let place = placement(
                &view,
                corner(region.min),
                1.0 / region.size().x as f32,
                depth,
            );
            transform.set_if_neq(place);
        }
    }
}
