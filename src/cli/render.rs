//! `tickloom render`.

use std::{io::Cursor, path::PathBuf};

use anyhow::{Context, bail, ensure};
use image::ImageFormat;

use super::{
    Terminal,
    run::{Commands, execute_all},
    world::{self, Opened},
};
use crate::{
    art::{Camera, Film},
    command::printable,
    formats::Output,
    world::{Pos, Region},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tickloom render gallery:welcome -o welcome.png
  tickloom render gallery:piston-door -e 'use 7 0' --frames 20 -o door.gif
  tickloom render computerraria.tar.gz --region 6485,800,6548,847 --scale 8 \\
      -e 'flash life' --each 'clock 17000' --frames 50 -o life.gif")]
pub(super) struct Options {
    #[command(flatten)]
    world: world::Options,
    #[command(flatten)]
    commands: Commands,
    /// A .png picture of the world after the commands, or a .gif of how it goes on
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    view: View,
    /// Frames in a GIF
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,
    /// Game ticks from one frame to the next
    #[arg(long, default_value_t = 1, value_name = "TICKS", value_parser = clap::value_parser!(u64).range(1..))]
    step: u64,
    /// A command to run between frames, instead of those ticks
    #[arg(long, value_name = "COMMAND")]
    each: Option<String>,
}

/// What a picture shows.
#[derive(clap::Args)]
pub(super) struct View {
    /// Two opposite corners, across and down [default: everything]
    #[arg(long, value_name = "X,Y,X,Y", value_parser = corners, allow_hyphen_values = true)]
    region: Option<Region>,
    /// The layer; the one below shows dimmed [default: the busiest]
    #[arg(long, value_parser = clap::value_parser!(i32).range(i64::from(Region::WORLD.min.y)..=i64::from(Region::WORLD.max.y)), allow_negative_numbers = true)]
    layer: Option<i32>,
    /// Pixels to a cell; under 4 draws a map, and 0.25 puts 4 cells in a pixel [default: to fit]
    #[arg(long, value_name = "PIXELS")]
    scale: Option<f64>,
    /// Leave out the captions
    #[arg(long)]
    no_labels: bool,
}

fn corners(text: &str) -> anyhow::Result<Region> {
    let numbers = text.split([',', ' ']).filter(|word| !word.is_empty());
    let Ok(&[left, top, right, bottom]) = numbers
        .map(str::parse)
        .collect::<Result<Vec<i32>, _>>()
        .as_deref()
    else {
        bail!("expected four whole numbers, such as 0,0,40,30");
    };
    let [from, to] = [Pos::flat(left, top), Pos::flat(right, bottom)];
    ensure!(
        Region::WORLD.contains(from) && Region::WORLD.contains(to),
        "it reaches outside the world"
    );
    Ok(Region::between(from, to))
}

impl View {
    pub fn camera(&self, opened: &Opened) -> anyhow::Result<Camera> {
        let mut view = Camera::whole_view(&opened.sim, self.layer);
        if let Some(Region { min, max }) = self.region {
            let layer = Pos::new(0, view.max.y, 0);
            view = Region::between(min + layer, max + layer);
        }
        let mut camera = Camera::new(view, self.scale)?;
        camera.labels = !self.no_labels;
        Ok(camera)
    }
}

pub(super) fn run(mut options: Options, terminal: &Terminal) -> anyhow::Result<()> {
    options.commands.claim_script(&mut options.world);
    let path = &options.output;
    let format = ImageFormat::from_path(path).ok();
    let Some(format @ (ImageFormat::Png | ImageFormat::Gif)) = format else {
        bail!("{}: the name must end in .png or .gif", path.display());
    };
    Output::Picture.check(path)?;
    let lines = options.commands.read()?;
    let mut opened = options.world.open(terminal)?;
    execute_all(&mut opened, lines.into_iter().map(Ok), |replies| {
        terminal.print(replies)
    })?;

    let camera = options.view.camera(&opened)?;
    let mut file = Cursor::new(Vec::new());
    if format == ImageFormat::Gif {
        film(&options, &mut opened, camera, &mut file, terminal)?;
    } else {
        camera
            .photograph(&mut opened.sim)
            .write_to(&mut file, format)?;
    }
    Output::Picture.write(path, |out| out.write_all(file.get_ref()))?;
    let (width, height) = camera.size();
    Ok(terminal.print([printable(format_args!(
        "Saved {} ({width} x {height})",
        path.display()
    ))])?)
}

fn film(
    options: &Options,
    opened: &mut Opened,
    camera: Camera,
    file: &mut Cursor<Vec<u8>>,
    terminal: &Terminal,
) -> anyhow::Result<()> {
    let between = options
        .each
        .clone()
        .unwrap_or(format!("tick {}", options.step));
    let mut film = Film::start(camera, options.frames, options.step, file)?;
    let Opened { session, sim, .. } = opened;
    terminal.work("Filming", |progress| {
        for frame in 0..options.frames {
            if frame > 0 {
                session
                    .execute(sim, &between, progress)
                    .with_context(|| format!("`{between}`"))?;
            }
            // The command has used the bar for its own work.
            progress.start(options.frames);
            progress.advance(frame)?;
            film.add_frame(sim)?;
        }
        film.finish()?;
        Ok(())
    })
}
