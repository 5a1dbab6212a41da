//! Loading and saving worlds, and the commands about the language itself.

use std::path::Path;

use itertools::Itertools;

use super::{TOPICS, decide_standing, expecting::CHECKS};
use crate::command::{
    Verb,
    args::Args,
    catalogue::{self, verb},
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{Drive, Input},
    formats,
    workbench::Request,
    world::Build,
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("load", "PATH", "Replaces the world with one from a file", load),
    verb("new", "", "Replaces the world with an empty one", new),
    verb("world", "", "Replaces the world with the RON text on the next lines, up to a line `end`", inline_world),
    verb("save", "PATH", "Writes the world in the format that the name ends in", save),
    verb("recipes", "PATH", "Adds the crafting and smelting recipes of a behaviour pack to the world", recipes),
    verb("offset", "POS", "Adds this to the positions in later commands, until another world is loaded", offset),
    verb("echo", "TEXT", "Replies with the text", echo),
    verb("help", "[COMMAND]", "Lists the commands, or explains some", help),
    verb("exit", "", "Stops reading commands, without saving", exit),
];

fn load(cx: &mut Context, args: &mut Args) -> Result {
    let path = args.text("a path")?;
    decide_standing(cx)?;
    (cx.session).load(cx.sim, Path::new(path), cx.progress)?;
    cx.reply(format!("Loaded {path}"));
    Ok(())
}

fn recipes(cx: &mut Context, args: &mut Args) -> Result {
    let path = cx.session.folder.join(args.text("a path")?);
    let formats::RecipePack { recipes, skipped } = formats::load_recipes(&path, cx.progress)?;
    if let Some(first) = skipped.first() {
        cx.session.notice(format!(
            "Some recipes were left out ({}), such as {first}: they are malformed, or name an unknown tag or item.",
            skipped.len()
        ));
    }
    cx.reply(format!("Recipes: {}", recipes.len()));
    cx.submit(Request::AddRecipes(recipes)).map(drop)
}

fn new(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    decide_standing(cx)?;
    cx.sim.load(cx.session.begin(Build::default()));
    Ok(())
}

fn offset(cx: &mut Context, args: &mut Args) -> Result {
    let offset = args.distance()?;
    args.end()?;
    cx.session.world.offset = offset;
    Ok(())
}

fn inline_world(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    decide_standing(cx)?;
    cx.session.inline_world = Some(String::new());
    Ok(())
}

/// Takes one more line of a world written inline, and starts that world after its last.
pub(in crate::command) fn continue_inline_world(cx: &mut Context, line: &str) -> Result {
    let mut text = cx.session.inline_world.take().unwrap_or_default();
    if Args::new(line).is_ok_and(|mut args| args.keyword("end") && args.is_empty()) {
        let build = formats::from_ron(&text)
            .or_else(|cause| refuse(format!("in the world written here, {cause}")))?;
        cx.sim.load(cx.session.begin(build));
    } else {
        text.extend([line, "\n"]);
        cx.session.inline_world = Some(text);
    }
    Ok(())
}

fn save(cx: &mut Context, args: &mut Args) -> Result {
    let path = args.text("a path")?;
    // A snapshot would finish a tick in progress by itself, unseen by history and breakpoints.
    while !cx.sim.is_between_ticks() {
        cx.apply(Input::Stage);
    }
    let written = (cx.session).save(cx.sim.snapshot(), path.as_ref(), cx.progress)?;
    cx.session.world.just_saved = Some(cx.session.folder.join(path));
    for notice in written.notices {
        cx.session.notice(notice);
    }
    for machine_file in &written.files[1..] {
        (cx.session).notice(format!("Its machine file is {}.", machine_file.display()));
    }
    cx.reply(format!("Saved {path}"));
    cx.reply_all(formats::load_command(path.as_ref()));
    Ok(())
}

fn echo(cx: &mut Context, args: &mut Args) -> Result {
    cx.reply(args.text("a text")?);
    Ok(())
}

fn help(cx: &mut Context, args: &mut Args) -> Result {
    let line = |usage: &str, summary: &str| format!("  {usage:<36}  {summary}");
    let wanted = args.left().join(" ").to_lowercase();
    if wanted == "checks" {
        cx.reply_all(CHECKS.iter().map(|(usage, summary)| line(usage, summary)));
        return Ok(());
    }
    for (topic, verbs) in TOPICS {
        let verbs = verbs.iter().filter(|verb| verb.name().starts_with(&wanted));
        cx.reply_all(wanted.is_empty().then_some(topic));
        cx.reply_all(verbs.map(|verb| line(&verb.usage(), verb.summary)));
    }
    if cx.replies.is_empty() {
        let verb = catalogue::take_verb(args)?;
        cx.reply(line(&verb.usage(), verb.summary));
    }
    cx.reply_all(
        wanted
            .is_empty()
            .then_some("POS is `X Y` on layer 0, or `X Y Z` where Y is the layer"),
    );
    Ok(())
}

fn exit(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    cx.session.exited = true;
    Ok(())
}
