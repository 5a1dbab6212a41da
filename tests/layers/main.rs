//! The code is in layers: neither the top-level modules nor the window's files use each other in a
//! circle. A file uses the one that defines an item, whichever others pass that item on.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The path of a module or an item, from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Name>,
    /// Every path in its code, except those that it only passes on.
    paths: Vec<Name>,
}

fn tokens(code: &str) -> Vec<String> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.lines().map(|line| line.split("//").next().unwrap());
    let mut tokens = Vec::<String>::new();
    let mut joins: fn(char) -> bool = |_| false;
    for c in code.flat_map(|line| line.chars().chain([' '])) {
        match tokens.last_mut().filter(|_| joins(c)) {
            Some(last) => last.push(c),
            None if c != ' ' => tokens.push(c.into()),
            None => {}
        }
        joins = match c {
            ':' => |c| c == ':',
            _ if is_word(c) => is_word,
            _ => |_| false,
        };
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Reads a path, which may branch as in a `use`, and returns the tokens after it.
fn read_path<'a>(mut tokens: &'a [String], mut path: Name, found: &mut Vec<Name>) -> &'a [String] {
    if tokens[0] == "{" {
        while tokens[0] != "}" && tokens[1] != "}" {
            tokens = read_path(&tokens[1..], path.clone(), found);
            while tokens[0] != "," && tokens[0] != "}" {
                tokens = &tokens[1..];
            }
        }
        return &tokens[1 + usize::from(tokens[0] == ",")..];
    }
    path.extend((tokens[0] != "self").then(|| tokens[0].clone()));
    if tokens.get(1).is_some_and(|next| next == "::") {
        return read_path(&tokens[2..], path, found);
    }
    found.push(path);
    &tokens[1..]
}

fn parse(code: &str) -> Module {
    let (mut module, all) = (Module::default(), tokens(code));
    let mut rest = &all[..];
    while let [first, second, ..] = rest {
        let mut found = Vec::new();
        if first == "use" && second != "<" {
            let before = all[..all.len() - rest.len()].last();
            rest = read_path(&rest[1..], Name::new(), &mut found);
            let names = found
                .iter()
                .filter_map(|it| Some((it.last()?.clone(), it.clone())));
            module.imports.extend(names);
            if before.is_some_and(|token| token == "pub" || token == ")") {
                continue;
            }
        } else if second == "::" {
            rest = read_path(rest, Name::new(), &mut found);
        } else {
            rest = &rest[1..];
        }
        module.paths.extend(found);
    }
    module
}

fn read_modules(folder: &Path, parent: &Name, modules: &mut BTreeMap<Name, Module>) {
    let index = fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
    let index = index.replace("\r\n", "\n");
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        if index.contains(&format!("#[cfg(test)]\nmod {stem};")) {
            continue;
        }
        let mut name = parent.clone();
        name.extend((stem != "mod" && stem != "lib").then_some(stem));
        if path.is_dir() {
            read_modules(&path, &name, modules);
        } else if path.extension().is_some_and(|end| end == "rs") {
            let code = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
            modules.insert(name, parse(&code));
        }
    }
}

/// The module that defines the item at a path. Another crate's item counts as that of its importer.
fn definer(modules: &BTreeMap<Name, Module>, from: &[String], path: &[String]) -> Option<Name> {
    let (first, rest) = path.split_first()?;
    let child = [from, std::slice::from_ref(first)].concat();
    let import = modules.get(from)?.imports.get(first);
    match first.as_str() {
        "crate" => definer(modules, &[], rest),
        "super" => definer(modules, from.split_last()?.1, rest),
        _ if modules.contains_key(&child) && (!rest.is_empty() || import.is_none()) => {
            definer(modules, &child, rest)
        }
        _ => match import.filter(|import| import[0] != *first || modules.contains_key(&child)) {
            Some(import) => definer(modules, from, &[import, rest].concat()),
            None => Some(from.to_vec()),
        },
    }
}

/// The units that are in a circle, or between two. `unit` says which one a module is part of.
fn circles(
    modules: &BTreeMap<Name, Module>,
    unit: impl Fn(&[String]) -> Option<String>,
) -> BTreeSet<(String, String)> {
    let mut uses = BTreeSet::new();
    for (name, module) in modules {
        let used = module
            .paths
            .iter()
            .filter_map(|path| definer(modules, name, path));
        uses.extend(used.filter_map(|used| unit(name).zip(unit(&used))));
    }
    uses.retain(|(user, used)| user != used);
    assert!(!uses.is_empty());
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
        let before = uses.len();
        uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        if uses.len() == before {
            return uses;
        }
    }
}

fn source() -> BTreeMap<Name, Module> {
    let mut modules = BTreeMap::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    read_modules(&folder, &Name::new(), &mut modules);
    modules
}

#[test]
fn the_top_level_modules_form_no_circle() {
    assert_eq!(circles(&source(), |name| name.first().cloned()), [].into());
}

#[test]
fn the_files_of_the_window_and_the_workbench_form_no_circle() {
    let unit = |name: &[String]| match name {
        // Its two halves, one on each thread, share their messages.
        [top, folder, ..] if top == "sandbox" && folder == "draw" => Some(name[..2].join("::")),
        [top, ..] if top == "sandbox" || top == "workbench" => Some(name.join("::")),
        _ => None,
    };
    assert_eq!(circles(&source(), unit), [].into());
}

#[test]
fn a_circle_is_found_through_a_file_that_passes_an_item_on() {
    let files = [
        ("", "mod a; mod b; pub use a::A;"),
        ("a", "pub struct A; fn f() { super::b::g() }"),
        ("b", "use crate::{A, c::{self, C}};"),
    ];
    let name = |name: &str| Name::from_iter((!name.is_empty()).then(|| name.to_owned()));
    let modules = files.map(|(file, code)| (name(file), parse(code))).into();
    assert_eq!(circles(&modules, |name| name.first().cloned()).len(), 2);
}
