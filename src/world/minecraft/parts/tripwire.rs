//! Tripwire: two hooks that point at each other, and the string between them.

use super::prelude::*;

/// The most string between two hooks.
const LONGEST: usize = 40;
/// Game ticks between the checks of a pressed string, and for which a broken one trips its line.
const RECHECK: u64 = 10;

/// A tripwire hook, which hangs on `support` and points away from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TripwireHook {
    pub support: Dir,
    pub attached: bool,
    pub powered: bool,
}

/// One cell of string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tripwire {
    pub attached: bool,
    pub powered: bool,
    pub disarmed: bool,
}

impl Family for TripwireHook {
    const KIND: Kind = Kind::Switch;
    const PALETTE: &[PaletteEntry] = &[(
        "tripwire_hook support=west",
        "Tripwire hook",
        "Gives power while something is on the string that joins it to another hook.",
    )];
    const WATCHES_NEIGHBOURS: bool = true;
    const IS_BINARY: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "tripwire_hook").then_some(Self {
            support: Dir::North,
            attached: false,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "tripwire_hook"
    }

    fn every() -> Vec<Self> {
        every!(support, attached, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.state(
            "direction",
            &mut self.support,
            Table::numbered(FOUR_WAY.map(Dir::opposite)),
        );
        codec.former("support", &mut self.support, Table::named(|dir| dir));
        codec.flag("attached_bit", &mut self.attached);
        codec.flag("powered_bit", &mut self.powered);
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Side(self.support)
    }

    /// It shows no strength, since it starts at 0 whatever its state.
    fn is_on(self) -> Option<bool> {
        Some(self.powered)
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.lit(self.powered);
        paint
            .draw("hook")
            .with_if(self.attached, paint.draw("hook_string"))
            .facing(self.support)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        if cause == Update::Placed {
            self.examine(false, cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        self.examine(false, cx);
    }

    fn broken(self, cx: &mut impl Context) {
        if let (_, Some(other)) = follow(self.support.opposite(), cx) {
            cx.visit(other, |_, cx| cx.schedule(1));
        }
    }
}

/// The string that leads away from a cell, and the hook that points back from its end.
fn follow(toward: Dir, cx: &impl Context) -> (Vec<(Pos, Tripwire)>, Option<Pos>) {
    let mut strings = Vec::new();
    for pos in itertools::iterate(cx.pos().step(toward), |pos| pos.step(toward)) {
        match cx.part_at(pos) {
            Some(Part::Tripwire(string)) if strings.len() < LONGEST => strings.push((pos, string)),
            Some(Part::TripwireHook(hook)) if hook.support == toward => {
                return (strings, Some(pos));
            }
            _ => break,
        }
    }
    (strings, None)
}

impl TripwireHook {
    /// Brings its whole line up to date. One that is being cut is tripped.
    fn examine(self, is_cut: bool, cx: &mut impl Context) {
        let (strings, other) = follow(self.support.opposite(), cx);
        let other = other.filter(|_| !strings.is_empty());
        let attached = other.is_some();
        let is_tripped = is_cut || strings.iter().any(|(_, it)| it.powered && !it.disarmed);
        let powered = attached && is_tripped;
        for pos in [cx.pos()].into_iter().chain(other) {
            cx.visit(pos, |part, cx| {
                let Part::TripwireHook(hook) = part else {
                    return;
                };
                cx.show(Self {
                    attached,
                    powered,
                    ..hook
                });
                cx.emit(Strength::full_if(powered));
                if powered != hook.powered {
                    cx.vibrate(Sound::switching(powered));
                } else if attached != hook.attached {
                    cx.vibrate(Sound::switching(attached));
                }
            });
        }
        // String that crosses another line stays attached to that.
        if attached || self.attached {
            for (pos, string) in strings {
                cx.visit(pos, |_, cx| cx.show(Tripwire { attached, ..string }));
            }
        }
    }
}

impl Family for Tripwire {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "trip_wire",
        "String",
        "Joins two tripwire hooks, and senses mobs and items. Click it to step on and off.",
    )];
    const WATCHES_NEIGHBOURS: bool = true;
    const IS_STOOD_ON: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "trip_wire").then_some(Self {
            attached: false,
            powered: false,
            disarmed: false,
        })
    }

    fn name(self) -> &'static str {
        "trip_wire"
    }

    fn every() -> Vec<Self> {
        every!(attached, powered, disarmed)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("attached_bit", &mut self.attached);
        codec.flag("powered_bit", &mut self.powered);
        codec.flag("disarmed_bit", &mut self.disarmed);
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn is_on(self) -> Option<bool> {
        Some(self.powered)
    }

    fn sprite(self) -> Picture {
        let dye = match (self.powered, self.attached) {
            (true, _) => EMBER,
            (false, true) => SILVER,
            (false, false) => GREY,
        };
        Paint::dyed(dye).draw("string")
    }

    fn start(self, cx: &mut impl Context) {
        if self.powered {
            cx.schedule(RECHECK);
        }
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        if cause == Update::Placed {
            each_hook(cx, |hook, cx| hook.examine(false, cx));
        }
    }

    fn stand(self, mobs: u16, cx: &mut impl Context) {
        cx.set_load(mobs);
        self.touched(cx);
    }

    fn touched(self, cx: &mut impl Context) {
        if !self.powered {
            self.scheduled_tick(cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let powered = cx.load() > 0 || cx.things_below(FULL_HEIGHT / 2) > 0;
        let sensed = Self { powered, ..self };
        sensed.start(cx);
        if powered != self.powered {
            cx.show(sensed);
            each_hook(cx, |hook, cx| hook.examine(false, cx));
        }
    }

    /// Disarmed string stands for one that is cut with shears.
    fn broken(self, cx: &mut impl Context) {
        each_hook(cx, |hook, cx| {
            hook.examine(!self.disarmed, cx);
            cx.schedule(RECHECK);
        });
    }
}

/// Makes a call on each hook that a string leads to.
fn each_hook<C: Context>(cx: &mut C, call: impl Fn(TripwireHook, &mut C)) {
    for side in Dir::HORIZONTAL {
        if let (_, Some(pos)) = follow(side, cx) {
            cx.visit(pos, |part, cx| {
                if let Part::TripwireHook(hook) = part {
                    call(hook, cx);
                }
            });
        }
    }
}
