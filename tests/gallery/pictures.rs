use std::{fs::File, io::BufReader};

use image::{AnimationDecoder, DynamicImage, RgbImage, codecs::gif::GifDecoder};
use itertools::Itertools;
use tickloom::{
    art::{Camera, map_colour, palette::BACKGROUND},
    sim::Simulation,
    world::{Block, Engine, Grid, Pos, Region},
};

use crate::tickloom;

fn photograph(blocks: &[(Pos, &str)], view: Region, scale: Option<f64>) -> RgbImage {
    let grid: Grid = blocks
        .iter()
        .map(|&(pos, text)| (pos, text.parse::<Block>().unwrap()))
        .collect();
    Camera::new(view, scale)
        .unwrap()
        .photograph(&mut Simulation::new(grid.into(), Engine::Fast))
}

fn brightness(picture: &RgbImage) -> u32 {
    picture.iter().map(|&channel| u32::from(channel)).sum()
}

#[test]
fn the_layer_below_is_dimmed_up_close_and_from_afar() {
    let snow = [(Pos::new(0, 1, 0), "snow")];
    for scale in [16.0, 1.0] {
        let [own, above, far_above] = [1, 2, 3]
            .map(|y| brightness(&photograph(&snow, Pos::new(0, y, 0).into(), Some(scale))));
        assert!(
            own > above && above > far_above,
            "{own} {above} {far_above}"
        );
    }
}

#[test]
fn a_map_has_one_colour_for_each_cell() {
    let map = photograph(
        &[(Pos::flat(-1, 0), "slime")],
        Region::between(Pos::flat(-1, 0), Pos::flat(0, 0)),
        Some(1.0),
    );
    let slime = map_colour(&"slime".parse::<Block>().unwrap().into());
    assert_eq!(map.to_vec(), [&slime[..3], &BACKGROUND[..3]].concat());
}

#[test]
fn a_map_is_as_large_as_its_camera_says() {
    let view = Region::sized(Pos::default(), Pos::new(3, 1, 4));
    assert_eq!(Camera::new(view, Some(0.3)).unwrap().size(), (1, 2));
    assert_eq!(photograph(&[], view, Some(0.3)).dimensions(), (1, 2));
}

#[test]
fn the_whole_world_fits_an_ordinary_picture() {
    let map = photograph(
        &[(Pos::flat(999_999, 999_999), "stone")],
        Region::WORLD,
        None,
    );
    assert!((1024..=2048).contains(&map.width()));
}

#[test]
fn a_film_ends_where_the_run_does() {
    let folder = tempfile::tempdir().unwrap();
    let render = |rest| {
        tickloom(
            folder.path(),
            &format!("render gallery:piston-door --scale 16 {rest}"),
        )
        .unwrap()
    };
    render("-e settle -e 'use 7 0' --frames 7 --step 2 -o door.GIF");
    render("-e settle -e 'use 7 0' -e 'tick 12' -o door.png");

    let file = BufReader::new(File::open(folder.path().join("door.GIF")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames();
    let frames = frames
        .map(|frame| DynamicImage::from(frame.unwrap().into_buffer()).to_rgb8())
        .collect_vec();
    let still = image::open(folder.path().join("door.png"))
        .unwrap()
        .to_rgb8();
    let differences = |frame: &RgbImage| {
        frame
            .iter()
            .zip(still.iter())
            .filter(|(a, b)| a.abs_diff(**b) > 48)
            .count()
    };
    assert_eq!(frames.len(), 7);
    assert!(differences(&frames[6]) * 10 < differences(&frames[0]));
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (options, cause) in [
        ("-o x.bmp", ".png or .gif"),
        ("-o x.png --scale 0", "scale"),
        ("-o x.png --scale NaN", "scale"),
        ("-o x.png --region 0,0,5", "four whole numbers"),
        ("-o x.png --region 0,0,2000000000,1", "outside the world"),
        (
            "-o x.png --region -900000,0,900000,900000 --scale 256",
            "over the limit",
        ),
        ("-o x.gif --frames 99999999", "over the limit"),
        ("-o x.gif --each frobnicate", "frobnicate"),
    ] {
        let error =
            tickloom(folder.path(), &format!("render gallery:smoke {options}")).unwrap_err();
        assert!(error.contains(cause), "{options}: {error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
