//! Minecraft's components, seen from above.

use itertools::{Itertools, chain, iproduct};

use super::{look::Look, palette::*, picture::Picture, sheet::Paint};
use crate::world::{
    Dir,
    minecraft::{Arm, Delay, Part, Pitch, PlateKind, Strength},
};

/// A state with few enough values to draw them all.
trait Finite: Sized {
    fn values() -> Vec<Self>;
}

macro_rules! finite {
    ($($state:ty => $values:expr;)*) => {$(
        impl Finite for $state {
            fn values() -> Vec<Self> {
                $values.into_iter().collect()
            }
        }
    )*};
}

finite! {
    bool => [false, true];
    Dir => Dir::ALL;
    Option<Dir> => Dir::ALL.map(Some).into_iter().chain([None]);
    Strength => (0..=15).map(Strength::clamped);
    Delay => (1..=4).map(Delay::clamped);
    Pitch => (0..=24).map(Pitch::clamped);
    PlateKind => [PlateKind::Stone, PlateKind::Wood, PlateKind::Light, PlateKind::Heavy];
    Arm => [Arm::Retracted, Arm::Extending, Arm::Extended, Arm::Retracting];
}

/// Every value of each of these parts.
macro_rules! every {
    ($($part:ident { $($field:ident),* })*) => {{
        let mut parts = Vec::new();
        $(parts.extend(
            iproduct!($({ let $field = Finite::values(); $field }),*)
                .map(|($($field,)*)| Part::$part { $($field),* }),
        );)*
        parts
    }};
}

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    let parts = every! {
        Lever { support, on, east_west } Button { support, pressed, wooden }
        Plate { kind, strength } RedstoneBlock {} DaylightSensor { inverted, strength } Target {}
        Torch { support, lit } Repeater { facing, delay, lit }
        Comparator { facing, subtract, strength } Observer { facing, lit }
        Lamp { lit } Bulb { lit, powered } Door { facing, open, upper, right_hinge, iron }
        Trapdoor { facing, open, upper, iron } FenceGate { facing, open, in_wall }
        NoteBlock { pitch } DragonHead { support, powered } Dropper { facing, triggered }
        Dispenser { facing, triggered } Hopper { facing, locked } Chest { facing, pair }
        Barrel { facing } Piston { facing, sticky, arm } PistonHead { facing, sticky } Moving {}
        WireSender { powered } WireReceiver { on }
    };
    let locked = every!(Repeater { facing, delay, lit })
        .into_iter()
        .map(|part| {
            let lock = Paint::PLAIN
                .draw("lock")
                .facing(part.direction().unwrap_or(Dir::North));
            (Look::LockedRepeater(part), draw(part).with(lock))
        });
    let dusts = iproduct!(Strength::values(), side_sets())
        .map(|(strength, sides)| (Look::Dust(strength, sides), dust(strength, sides)));
    let parts = parts.into_iter().map(|part| (Look::Part(part), draw(part)));
    chain!([(Look::Nothing, Picture::blank())], parts, locked, dusts)
}

/// Every choice among a cell's four sides.
pub(super) fn side_sets() -> impl Iterator<Item = [bool; 4]> + Clone {
    (0..16).map(|bits| std::array::from_fn(|side| bits >> side & 1 == 1))
}

fn draw(part: Part) -> Picture {
    use Part::*;
    let light = |lit| Paint::PLAIN.lit(lit);
    let wood_or_iron = |iron| Paint::dyed(if iron { SILVER } else { WOOD });
    match part {
        Plain { .. } | Dust { .. } | Moving => Picture::blank(),
        Lever {
            support,
            on,
            east_west,
        } => lever(support, on, east_west),
        Button {
            support,
            pressed,
            wooden,
        } => button(wood_or_iron(!wooden), support, pressed),
        Plate { kind, strength } => plate(kind, strength),
        RedstoneBlock => Paint::PLAIN.draw("redstone_block"),
        DaylightSensor { inverted, strength } => {
            let paint = Paint::PLAIN.shining(if inverted { BLUE } else { CREAM });
            paint
                .dimmed(f32::from(strength.get() / 3) / 5.0)
                .draw("daylight")
        }
        Target => Paint::PLAIN.draw("target"),
        Torch { support, lit } => torch(light(lit), support),
        Repeater { facing, delay, lit } => repeater(light(lit), delay).facing(facing),
        Comparator {
            facing,
            subtract,
            strength,
        } => {
            let paint = Paint::dyed(if subtract { CORAL } else { BLUE }).lit(strength.is_on());
            let mode = paint.draw(if subtract { "subtracts" } else { "compares" });
            paint.draw("comparator").facing(facing).with(mode)
        }
        Observer { facing, lit } => observer(Paint::dyed(SLATE).lit(lit), facing),
        Lamp { lit } => light(lit)
            .shining(if lit { GOLD } else { WOOD })
            .draw("lamp"),
        Bulb { lit, powered } => {
            let paint = Paint::dyed(COPPER).shining(GOLD).lit(lit);
            paint.draw("bulb").with_if(powered, paint.draw("charged"))
        }
        Door {
            facing,
            open,
            right_hinge,
            iron,
            ..
        } => door(wood_or_iron(iron), open)
            .mirrored_if(right_hinge)
            .facing(facing),
        Trapdoor {
            facing,
            open: true,
            iron,
            ..
        } => {
            let paint = wood_or_iron(iron);
            paint
                .draw("outline")
                .with(paint.draw("door"))
                .facing(facing)
        }
        Trapdoor { iron, .. } => wood_or_iron(iron).draw("trapdoor"),
        FenceGate { facing, open, .. } => {
            let name = if open {
                "open_fence_gate"
            } else {
                "fence_gate"
            };
            Paint::dyed(WOOD).draw(name).facing(facing)
        }
        NoteBlock { pitch } => {
            let share = f32::from(pitch.get()) / f32::from(Pitch::MAX.get());
            let paint = Paint::dyed(BROWN).shining(mix(SKY, PINK, share)).lit(true);
            paint.draw("casing").with(paint.draw("note"))
        }
        DragonHead { support, powered } => dragon_head(powered).facing(support.opposite()),
        Dropper { facing, triggered } => thrower("dropper", GREY, facing, triggered),
        Dispenser { facing, triggered } => thrower("dispenser", NAVY, facing, triggered),
        Hopper { facing, locked } => hopper(facing, locked),
        Chest { facing, pair } => chest(facing, pair),
        Barrel { facing } => Paint::PLAIN.draw("barrel").with(pointer(facing)),
        Piston {
            facing,
            sticky,
            arm,
        } => piston(facing, sticky, arm == Arm::Retracted),
        PistonHead { facing, sticky } => piston_head(facing, sticky),
        WireSender { powered } => bridge("sender", powered),
        WireReceiver { on } => bridge("receiver", on),
    }
}

fn dust(strength: Strength, sides: [bool; 4]) -> Picture {
    // The step from 0 to 1 matters most, so it is the largest.
    let brightness = 0.3 + 0.7 * f32::from(strength.get()) / f32::from(Strength::MAX.get());
    let paint = Paint::PLAIN.dimmed(if strength.is_on() { brightness } else { 0.0 });
    // Dust that joins one side runs on to the opposite one.
    let runs = |side: usize| {
        sides[side]
            || sides
                .iter()
                .positions(|&joined| joined)
                .eq([(side + 2) % 4])
    };
    let arms = (0..4)
        .filter(|&side| runs(side))
        .fold(Picture::blank(), |arms, side| {
            arms.with(paint.draw("dust_arm").facing(Dir::HORIZONTAL[side]))
        });
    let straight = runs(0) == runs(2) && runs(1) == runs(3) && runs(0) != runs(1);
    arms.with_if(!straight, paint.draw("dust_dot"))
}

/// An arrow within the layer; a ring for up and a cross for down, like an arrow seen end on.
fn pointer(facing: Dir) -> Picture {
    let name = match facing {
        Dir::Up => "toward",
        Dir::Down => "away",
        _ => "arrow",
    };
    Paint::PLAIN.draw(name).facing(facing)
}

fn on_ceiling(picture: Picture, support: Dir) -> Picture {
    picture.with_if(support == Dir::Up, Paint::PLAIN.draw("ceiling"))
}

fn lever(support: Dir, on: bool, east_west: bool) -> Picture {
    let paint = Paint::PLAIN.dimmed(if on { 1.0 } else { 0.15 });
    if support.is_horizontal() {
        return paint.draw("wall_lever").mirrored_if(on).facing(support);
    }
    let lever = paint
        .draw("lever")
        .with(paint.draw("lever_handle"))
        .mirrored_if(on);
    on_ceiling(
        lever.facing(if east_west { Dir::East } else { Dir::North }),
        support,
    )
}

fn button(paint: Paint, support: Dir, pressed: bool) -> Picture {
    let button = paint
        .lit(pressed)
        .draw(if pressed { "pressed" } else { "button" });
    if support.is_horizontal() {
        Picture::blank().with_at(button, 0, -6).facing(support)
    } else {
        on_ceiling(button, support)
    }
}

fn plate(kind: PlateKind, strength: Strength) -> Picture {
    let dye = match kind {
        PlateKind::Stone => STONE,
        PlateKind::Wood => WOOD,
        PlateKind::Light => GOLD,
        PlateKind::Heavy => WHITE,
    };
    let pressed = strength.is_on();
    let paint = Paint::dyed(shade(dye, if pressed { -0.35 } else { 0.0 })).lit(pressed);
    paint.draw("plate").with(paint.draw("plate_light"))
}

fn torch(paint: Paint, support: Dir) -> Picture {
    let stick = if support.is_horizontal() {
        paint.draw("wall_torch").with(paint.draw("torch_head"))
    } else {
        paint.draw("torch")
    };
    paint.draw("rays").with(stick.facing(support))
}

fn repeater(paint: Paint, delay: Delay) -> Picture {
    (0..i64::from(delay.get())).fold(paint.draw("repeater"), |repeater, notch| {
        repeater.with_at(paint.draw("notch"), 0, 2 * notch - 1)
    })
}

fn observer(paint: Paint, facing: Dir) -> Picture {
    let top = match facing {
        Dir::Up => "outlet",
        Dir::Down => "observer_face",
        _ => "observer",
    };
    paint.draw("casing").with(paint.draw(top).facing(facing))
}

fn door(paint: Paint, open: bool) -> Picture {
    let leaf = paint.draw("door");
    let leaf = if open {
        leaf.facing(Dir::West).mirrored_if(true)
    } else {
        leaf
    };
    paint.draw("door_swing").with(leaf)
}

fn dragon_head(powered: bool) -> Picture {
    let [jaw, head] = ["jaw", "dragon"].map(|name| Paint::PLAIN.draw(name));
    head.with_if(powered, jaw)
}

fn thrower(name: &str, dye: Rgba, facing: Dir, triggered: bool) -> Picture {
    let paint = Paint::dyed(mix(dye, GREY, 0.4)).lit(triggered);
    let top = if facing.is_horizontal() {
        paint.draw(name).facing(facing)
    } else {
        pointer(facing).with_if(triggered, paint.draw("charged"))
    };
    paint.draw("casing").with(top)
}

fn hopper(facing: Dir, locked: bool) -> Picture {
    let paint = Paint::PLAIN
        .shining(if locked { EMBER } else { STONE })
        .lit(locked);
    let spout = if facing.is_horizontal() {
        pointer(facing)
    } else {
        paint.draw("spout")
    };
    paint.draw("hopper").with(spout)
}

fn chest(facing: Dir, pair: Option<Dir>) -> Picture {
    let chest = Paint::PLAIN.draw("chest");
    match pair {
        Some(side) => {
            let half = u32::from(side != facing.clockwise());
            chest.fitted((2, 1)).cell(half, 0).facing(facing)
        }
        None => chest.facing(facing),
    }
}

fn piston(facing: Dir, sticky: bool, retracted: bool) -> Picture {
    let paint = Paint::dyed(GREY);
    match facing {
        Dir::Up if retracted => piston_head(facing, sticky),
        Dir::Up => paint.draw("casing").with(paint.draw("piston_socket")),
        Dir::Down => paint
            .draw("casing")
            .with_if(sticky, paint.draw("piston_pad"))
            .with_if(!retracted, paint.draw("charged"))
            .with(pointer(facing)),
        _ if retracted => piston_head(Dir::North, sticky)
            .with(paint.draw("piston"))
            .facing(facing),
        _ => paint
            .draw("piston_rod")
            .with(paint.draw("piston"))
            .facing(facing),
    }
}

fn piston_head(facing: Dir, sticky: bool) -> Picture {
    let draw = |name| Paint::PLAIN.draw(name);
    if facing.is_horizontal() {
        let head = draw("piston_rod").with(draw("piston_head"));
        head.with_if(sticky, draw("slime_cap")).facing(facing)
    } else {
        let face = draw("piston_face").with_if(sticky, draw("piston_pad"));
        face.with_if(facing == Dir::Down, pointer(facing))
    }
}

fn bridge(name: &str, on: bool) -> Picture {
    let paint = Paint::dyed(PLUM)
        .shining(if on { CREAM } else { WHITE })
        .lit(on);
    paint.draw("casing").with(paint.draw(name))
}
