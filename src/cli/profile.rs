//! `tickloom profile`.

use std::{io, path::PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use image::{ImageFormat, Pixel, Rgb, RgbImage};

use super::{
    Terminal,
    render::View,
    run::{Commands, execute_all},
    world,
};
use crate::{
    analysis::{Heat, Metric, Profile},
    art::{Camera, palette},
    command::printable,
    formats::Output,
    sim::Simulation,
};

/// The least side of a square of heat, in pixels, so that one hot gate shows in a huge world.
const SQUARE_PIXELS: f64 = 4.0;

#[derive(clap::Args)]
#[command(after_help = "\
With no commands it runs 1,000 cycles of the world's machine, or else 200 ticks.

Examples:
  tickloom profile door.ron -e 'use 0 0 0' -e 'tick 100'
  tickloom profile computerraria.tar.gz -e 'program crc' --by flooded --heat crc.png
  tickloom profile computerraria.tar.gz -e 'program crc' --json")]
pub(super) struct Options {
    #[command(flatten)]
    world: world::Options,
    #[command(flatten)]
    commands: Commands,
    /// Print one JSON object, and not the commands' replies or a table
    #[arg(long)]
    json: bool,
    /// Also draw a heat map to this PNG file
    #[arg(long, value_name = "FILE")]
    heat: Option<PathBuf>,

    /// What to rank and colour by
    #[arg(long, default_value = "work", value_parser = metrics(), ignore_case = true, value_name = "METRIC")]
    by: Metric,
    /// The rows of each list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    #[command(flatten, next_help_heading = "Heat map")]
    view: View,
}

fn metrics() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(<Metric as strum::VariantNames>::VARIANTS)
        .try_map(|name| name.parse::<Metric>())
}

pub(super) fn run(mut options: Options, terminal: &Terminal) -> anyhow::Result<()> {
    options.commands.claim_script(&mut options.world);
    if let Some(path) = &options.heat {
        Output::Picture.check(path)?;
    }
    let mut lines = options.commands.read()?;
    let mut opened = options.world.open(terminal)?;
    if options.commands.is_empty() {
        let has_clock = opened
            .session
            .machine(&opened.sim)
            .is_some_and(|machine| !machine.clock.is_empty());
        lines.push((
            "by default".to_owned(),
            if has_clock { "clock 1000" } else { "tick 200" }.to_owned(),
        ));
    }
    opened
        .session
        .debugger()
        .set_profiling(&mut opened.sim, true);
    execute_all(&mut opened, lines.into_iter().map(Ok), |replies| {
        if options.json {
            Ok(())
        } else {
            terminal.print(replies)
        }
    })?;
    let mut profile = opened
        .session
        .debugger()
        .profile(&mut opened.sim)
        .context("the commands turned the profile off")?;
    profile.rank(options.by);
    if let Some(path) = &options.heat {
        let mut png = io::Cursor::new(Vec::new());
        heat_map(
            options.view.camera(&opened)?,
            &mut opened.sim,
            &profile,
            options.by,
        )
        .write_to(&mut png, ImageFormat::Png)?;
        Output::Picture.write(path, |out| out.write_all(png.get_ref()))?;
    }
    if options.json {
        profile.truncate(options.top);
        terminal.print([serde_json::to_string(&profile)?])?;
    } else {
        terminal.print(
            profile
                .table(opened.sim.grid(), options.top)
                .iter()
                .map(printable),
        )?;
    }
    Ok(())
}

/// The build in grey, with its heat over it.
fn heat_map(camera: Camera, sim: &mut Simulation, profile: &Profile, metric: Metric) -> RgbImage {
    let (view, mut picture) = (camera.view(), camera.photograph(sim));
    picture
        .pixels_mut()
        .for_each(|pixel| *pixel = pixel.to_luma().map(|light| light / 2).to_rgb());
    let (width, height) = picture.dimensions();
    let scale = f64::from(width) / f64::from(view.size().x);
    let pixel_at = |cells: i32| (f64::from(cells) * scale) as u32;
    for (square, heat) in
        Heat::new(profile, metric, (SQUARE_PIXELS / scale).ceil() as u16).squares()
    {
        let [red, green, blue, _] = palette::heat(heat);
        let (near, far) = (square.min - view.min, square.max - view.min);
        for y in pixel_at(near.z)..pixel_at(far.z + 1).min(height) {
            for x in pixel_at(near.x)..pixel_at(far.x + 1).min(width) {
                picture[(x, y)].apply2(&Rgb([red, green, blue]), |under, over| {
                    (under / 2).saturating_add(over - over / 8)
                });
            }
        }
    }
    picture
}
