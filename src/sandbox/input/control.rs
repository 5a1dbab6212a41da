//! Everything that the user can ask for with a key, a button or a menu.

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;
use serde::Deserialize;
use strum::{EnumMessage, VariantArray};

/// An action. Its documentation is also its label in menus and in the help.
///
/// It is sent as an event when its binding is pressed or its menu item is chosen.
#[derive(
    Actionlike,
    Event,
    Reflect,
    Deserialize,
    EnumMessage,
    VariantArray,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
)]
pub enum Control {
    /// Use, place or drag a line
    Primary,
    /// Erase
    Erase,
    /// Empty the hand
    Cancel,
    /// Palette
    Palette,
    /// Pick what is under the pointer
    Pick,
    /// Rotate
    Rotate,
    /// Point up or down
    Tilt,
    /// Undo
    Undo,
    /// Redo
    Redo,

    /// Select tool
    SelectTool,
    /// Select with any tool
    SelectDrag,
    /// Select all
    SelectAll,
    /// Cut
    Cut,
    /// Copy
    Copy,
    /// Paste
    Paste,
    /// Delete
    Delete,
    /// Flip left to right
    FlipAcross,
    /// Flip top to bottom
    FlipDown,
    /// Stack…
    Stack,
    /// Switch between Java's rules and Bedrock's
    SwitchEdition,
    /// Compare Java and Bedrock…
    Compare,

    /// Pause or run
    Pause,
    /// Step one tick
    StepTick,
    /// Step one stage
    StepStage,
    /// Reset the build
    Reset,
    /// Slower
    Slower,
    /// Faster
    Faster,

    /// Debugger
    Debugger,
    /// Why did it change?
    Why,
    /// Probe
    Probe,
    /// Breakpoint
    Breakpoint,
    /// Rewind one step
    Rewind,
    /// Replay one step
    Replay,
    /// Previous round
    PreviousRound,
    /// Next round
    NextRound,
    /// Set a checkpoint
    SetCheckpoint,
    /// Restore the last checkpoint
    RestoreCheckpoint,

    /// Drag the view
    Drag,
    /// Pan up
    PanUp,
    /// Pan left
    PanLeft,
    /// Pan down
    PanDown,
    /// Pan right
    PanRight,
    /// Zoom in
    ZoomIn,
    /// Zoom out
    ZoomOut,
    /// Fit all
    FitAll,
    /// Go to…
    GoTo,
    /// Layer above
    LayerUp,
    /// Layer below
    LayerDown,

    /// Red wires
    ShowRed,
    /// Blue wires
    ShowBlue,
    /// Green wires
    ShowGreen,
    /// Yellow wires
    ShowYellow,
    /// Minimap
    Minimap,
    /// Frame and tick rates
    Rates,
    /// Console
    Console,
    /// Keys and buttons
    Help,

    /// New
    New,
    /// Open…
    Open,
    /// Examples…
    Gallery,
    /// Save
    Save,
    /// Save as…
    SaveAs,
    /// Paste a file…
    PasteFile,
    /// Quit
    Quit,

    /// Load a program…
    LoadProgram,
    /// Step the clock
    StepClock,
    /// Up key
    MachineUp,
    /// Left key
    MachineLeft,
    /// Down key
    MachineDown,
    /// Right key
    MachineRight,

    /// Slot 1
    Slot1,
    /// Slot 2
    Slot2,
    /// Slot 3
    Slot3,
    /// Slot 4
    Slot4,
    /// Slot 5
    Slot5,
    /// Slot 6
    Slot6,
    /// Slot 7
    Slot7,
    /// Slot 8
    Slot8,
    /// Slot 9
    Slot9,
    /// Slot 10
    Slot10,
}

impl Control {
    /// Every control, section by section.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The controls that choose a slot of the hotbar.
    pub const SLOTS: [Self; 10] = {
        use Control::*;
        [
            Slot1, Slot2, Slot3, Slot4, Slot5, Slot6, Slot7, Slot8, Slot9, Slot10,
        ]
    };

    /// The sections of the help, each with its first control.
    const SECTIONS: &[(Self, &str)] = &[
        (Self::Primary, "Build"),
        (Self::SelectTool, "Select"),
        (Self::Pause, "Time"),
        (Self::Debugger, "Debug"),
        (Self::Drag, "Camera"),
        (Self::ShowRed, "Show"),
        (Self::New, "Files"),
        (Self::LoadProgram, "Machine"),
        (Self::Slot1, "Hotbar"),
    ];

    /// Its name for the user.
    pub fn label(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// The section of the help that lists it.
    pub fn section(self) -> &'static str {
        let section = Self::SECTIONS.iter().rfind(|(first, _)| *first <= self);
        section.map_or("", |&(_, title)| title)
    }

    /// Whether a key that types nothing asks for it even in a text field or a dialog.
    pub(super) fn works_while_typing(self) -> bool {
        matches!(self, Self::Help | Self::Gallery)
    }

    /// Whether holding its key down asks for it again and again.
    pub(super) fn repeats(self) -> bool {
        use Control::*;
        matches!(
            self,
            Undo | Redo | StepTick | StepStage | StepClock | ZoomIn | ZoomOut
        ) || (Rewind..=NextRound).contains(&self)
            || (MachineUp..=MachineRight).contains(&self)
    }
}
