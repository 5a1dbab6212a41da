//! Rewrites a test script for a copy of its build that has another name and lies elsewhere.

use std::path::Path;

use super::args::Args;
use crate::world::Pos;

/// The lines of a script that say which world it runs in, and where.
enum Line {
    LoadsBuild,
    StartsOtherWorld,
    Offset(Pos),
    Other,
}

impl Line {
    fn of(text: &str, source: &Path) -> Self {
        let Ok(mut args) = Args::new(text) else {
            return Self::Other;
        };
        let name = |path: &Path| path.file_name().map(|name| name.to_ascii_lowercase());
        if args.keyword("offset") {
            args.distance().map_or(Self::Other, Self::Offset)
        } else if args.keyword("load") {
            match args
                .text("a path")
                .is_ok_and(|path| name(path.as_ref()) == name(source))
            {
                true => Self::LoadsBuild,
                false => Self::StartsOtherWorld,
            }
        } else if args.keyword("world") || args.keyword("new") {
            Self::StartsOtherWorld
        } else {
            Self::Other
        }
    }
}

/// The script for the copy at `target`, unless it only tests other worlds.
pub(super) fn retarget(script: &str, source: &Path, target: &Path, moved: Pos) -> Option<String> {
    let name = target.file_name()?.to_string_lossy();
    let quote = if name.contains('"') { '\'' } else { '"' };
    let offset = |Pos { x, y, z }| format!("offset {x} {y} {z}");
    let lines = Vec::from_iter(super::lines(script).map(|text| (text, Line::of(text, source))));
    let loads_build = lines
        .iter()
        .any(|(_, line)| matches!(line, Line::LoadsBuild));
    if !loads_build
        && lines
            .iter()
            .any(|(_, line)| matches!(line, Line::StartsOtherWorld))
    {
        return None;
    }
    // One that loads nothing is given its world by `test --world`.
    let mut in_build = !loads_build;
    let mut offset_due = in_build;
    let mut out = Vec::new();
    for (text, line) in lines {
        let is_due = std::mem::take(&mut offset_due) && moved != Pos::default();
        out.extend((is_due && !matches!(line, Line::Offset(_))).then(|| offset(moved)));
        out.push(match line {
            Line::LoadsBuild => {
                (in_build, offset_due) = (true, true);
                format!("load {quote}{name}{quote}")
            }
            Line::StartsOtherWorld => {
                in_build = false;
                text.to_owned()
            }
            Line::Offset(old) if in_build => offset(old + moved),
            Line::Offset(_) | Line::Other => text.to_owned(),
        });
    }
    Some(out.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_concerns_the_moved_build_changes() {
        let moved = |script| {
            retarget(
                script,
                "in/a.ron".as_ref(),
                "b.wld".as_ref(),
                Pos::flat(5, 6),
            )
        };
        assert_eq!(
            moved("LOAD a.RON # it\nuse 0 0\nload c.ron\noffset 1 1").unwrap(),
            "load \"b.wld\"\noffset 5 0 6\nuse 0 0\nload c.ron\noffset 1 1\n"
        );
        assert_eq!(
            moved("load a.ron\noffset -5 1").unwrap(),
            "load \"b.wld\"\noffset 0 0 7\n"
        );
        assert_eq!(moved("use 0 0").unwrap(), "offset 5 0 6\nuse 0 0\n");
        assert_eq!(moved("load c.ron\nuse 0 0"), None);
    }
}
