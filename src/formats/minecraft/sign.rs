//! The text in a Bedrock sign's block entity.

use super::compound;
use crate::formats::nbt::{Compound, Tag};

const BLACK: i32 = 0xff << 24;

/// The text on the front. Before 1.19.80 a sign had no other side, and at first an entry a line.
pub fn text(entity: Tag) -> String {
    let whole = entity.get("FrontText").unwrap_or(entity).text_at("Text");
    whole.map(String::from).unwrap_or_else(|| {
        let lines = (1..=4).filter_map(|line| entity.text_at(&format!("Text{line}")));
        itertools::join(lines, "\n")
            .trim_end_matches('\n')
            .to_owned()
    })
}

/// One side of a sign.
pub fn side(text: &str, argb: i32, glows: bool) -> Compound {
    compound()
        .text("Text", text)
        .text("TextOwner", "")
        .int("SignTextColor", argb)
        .byte("IgnoreLighting", glows)
        .byte("HideGlowOutline", false)
        .byte("PersistFormatting", true)
}

pub fn with_sides(entity: Compound, front: &Compound, back: &Compound, waxed: bool) -> Compound {
    entity
        .compound("FrontText", front)
        .compound("BackText", back)
        .byte("IsWaxed", waxed)
}

/// Writes on the front of a sign whose entity was `old`, and leaves all else as it was.
pub fn with_text(entity: Compound, old: Option<Tag>, new: &str) -> Compound {
    let is_one_sided = |old: Tag| old.get("Text").or(old.get("Text1")).is_some();
    match (old, old.and_then(|old| old.get("FrontText"))) {
        (Some(old), _) if text(old) == new => entity,
        (_, Some(front)) => {
            let front = compound().tags(front.entries()).text("Text", new);
            entity.compound("FrontText", &front)
        }
        (Some(old), None) if is_one_sided(old) => entity.text("Text", new),
        _ => {
            let [front, back] = [new, ""].map(|text| side(text, BLACK, false));
            with_sides(entity, &front, &back, false)
        }
    }
}
