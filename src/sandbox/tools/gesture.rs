//! Clicks and drags. A drag is only previewed until its button is let go, so it is one edit.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::{Selection, Tool, ToolSet, Toolbox};
use crate::{
    analysis::Input,
    sandbox::{Control, Pointer, View, Worker, WorkerApp},
    sim::Action,
    workbench::{
        Request,
        editing::{Axis, Brush, Edit, elbow, straight, trail},
    },
    world::{Marker, Pos, Region, minecraft::Part},
};

/// A press that moves fewer pixels than this is a click.
const CLICK_SLACK: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drag>().share::<Pending>().add_systems(
        Update,
        (begin, follow, end, preview).chain().in_set(ToolSet::Point),
    );
}

/// The edit that a click, or letting go of the button, would make.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Pending(pub Option<Edit>);

/// The drag in progress, with the control that holds it.
#[derive(Resource, Default)]
pub struct Drag(Option<(Control, Gesture)>);

impl Drag {
    /// Whether a button is down on the build.
    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }
}

enum Gesture {
    /// `click` is the cell to use, until the pointer strays.
    Pan {
        last: Vec2,
        click: Option<Pos>,
    },
    /// `first` is the way that the drag set off, which is the first leg of an L.
    Draw {
        brush: Brush,
        from: Pos,
        to: Pos,
        first: Axis,
    },
    Erase {
        brush: Option<Brush>,
        path: Vec<Pos>,
    },
    Select {
        from: Pos,
    },
    Move {
        region: Region,
        from: Pos,
        to: Pos,
    },
}

impl Gesture {
    fn edit(&self) -> Option<Edit> {
        match *self {
            Self::Draw {
                brush,
                from,
                to,
                first,
            } => {
                let bends = match brush {
                    Brush::Block(block) => matches!(block.part(), Some(Part::Dust(_))),
                    Brush::Wire(_) | Brush::Actuator => true,
                };
                Some(Edit::Draw(
                    brush,
                    if bends {
                        elbow(from, to, first)
                    } else {
                        straight(from, to)
                    },
                ))
            }
            Self::Erase { brush, ref path } => Some(Edit::Erase(brush, path.clone())),
            Self::Move { region, from, to } if from != to => Some(Edit::Move(region, to - from)),
            _ => None,
        }
    }
}

fn begin(
    mut controls: EventReader<Control>,
    mut drag: ResMut<Drag>,
    toolbox: Res<Toolbox>,
    selection: Res<Selection>,
    pointer: Res<Pointer>,
    worker: Res<Worker>,
    mut edits: EventWriter<Edit>,
) {
    for &control in controls.read() {
        // Escape, or the other button, calls a drag off.
        if drag.is_active()
            && matches!(control, Control::Cancel | Control::Erase | Control::Primary)
        {
            drag.0 = None;
            continue;
        }
        let (Some(at), Some(pos), false) = (pointer.at, pointer.cell, drag.is_active()) else {
            continue;
        };
        let queue = |action| worker.submit(Input::Act(action));
        let selected = selection.region().filter(|region| region.contains(pos));
        let gesture = match (control, toolbox.held, selected) {
            (Control::Drag, ..) => Gesture::Pan {
                last: at,
                click: None,
            },
            (Control::Primary, Tool::Hand, _) => Gesture::Pan {
                last: at,
                click: Some(pos),
            },
            (Control::Primary, Tool::Select, Some(region)) => Gesture::Move {
                region,
                from: pos,
                to: pos,
            },
            (Control::Primary, Tool::Select, None) | (Control::SelectDrag, ..) => {
                Gesture::Select { from: pos }
            }
            (Control::Primary, Tool::Brush(brush), _) => Gesture::Draw {
                brush,
                from: pos,
                to: pos,
                first: Axis::X,
            },
            (Control::Primary, Tool::Paste, _) => {
                edits.write_batch(toolbox.paste_at(pos));
                continue;
            }
            (Control::Primary, Tool::Marker(kind), _) => {
                queue(Action::AddMarker(Marker { at: pos, kind }));
                continue;
            }
            (Control::Erase, Tool::Marker(_), _) => {
                queue(Action::RemoveMarkers(pos));
                continue;
            }
            (Control::Erase, ..) => Gesture::Erase {
                brush: toolbox.brush(),
                path: vec![pos],
            },
            _ => continue,
        };
        drag.0 = Some((control, gesture));
    }
}

fn follow(
    mut drag: ResMut<Drag>,
    pointer: Res<Pointer>,
    mut view: ResMut<View>,
    mut selection: ResMut<Selection>,
) {
    let (Some((_, gesture)), Some(at)) = (&mut drag.0, pointer.at) else {
        return;
    };
    let pos = view.cell_at(at);
    match gesture {
        Gesture::Pan { last, click } => {
            if click.is_none() || last.distance(at) > CLICK_SLACK {
                view.drag(at - *last);
                (*last, *click) = (at, None);
            }
        }
        Gesture::Draw {
            from, to, first, ..
        } => {
            let level = Pos { y: from.y, ..pos };
            if from == to || level.x == from.x || level.z == from.z {
                *first = Axis::between(*from, level);
            }
            *to = level;
        }
        Gesture::Erase { path, .. } => {
            let last = path.last().copied().unwrap_or(pos);
            path.extend(&trail(last, pos)[1..]);
        }
        Gesture::Select { from } => {
            selection.area = Some(Region::between(Pos { y: pos.y, ..*from }, pos))
        }
        Gesture::Move { from, to, .. } => *to = Pos { y: from.y, ..pos },
    }
}

fn end(
    mut drag: ResMut<Drag>,
    actions: Res<ActionState<Control>>,
    mut selection: ResMut<Selection>,
    worker: Res<Worker>,
    mut edits: EventWriter<Edit>,
) {
    // Letting go of Shift first turns a selecting drag into a plain one, which still holds it.
    let held = |control: Control| {
        actions.pressed(&control)
            || (control == Control::SelectDrag && actions.pressed(&Control::Primary))
    };
    let Some((_, gesture)) = drag.0.take_if(|(control, _)| !held(*control)) else {
        return;
    };
    if let Gesture::Pan {
        click: Some(pos), ..
    } = gesture
    {
        worker.submit(Request::Click(pos));
    }
    if let Some(edit) = gesture.edit() {
        if matches!(edit, Edit::Move(..)) {
            selection.follow(&edit);
        }
        edits.write(edit);
    }
}

fn preview(
    drag: Res<Drag>,
    toolbox: Res<Toolbox>,
    pointer: Res<Pointer>,
    mut pending: ResMut<Pending>,
) {
    pending.0 = match (&drag.0, toolbox.held, pointer.cell) {
        (Some((_, gesture)), ..) => gesture.edit(),
        (None, Tool::Brush(brush), Some(pos)) => Some(Edit::Draw(brush, vec![pos])),
        (None, Tool::Paste, Some(pos)) => toolbox.paste_at(pos),
        _ => None,
    };
}
