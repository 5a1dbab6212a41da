//! The recipes that are built in, and those of a behaviour pack.

use tickloom::world::minecraft::{Recipe, item_named};

use crate::support::*;

/// What a crafter gives for some items, with a pack that has one recipe.
fn crafted(recipe: &str, items: &[&str], made: &str) -> Output {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("pack/recipes")).unwrap();
    folder.write("pack/recipes/A.JSON", recipe);
    let grid = items.iter().map(|item| format!("item 1 0 0 {item}\n"));
    let script = format!(
        "recipes pack\nrow 0 0 0 lever, crafter orientation=east_up, barrel\n{}use 0 0 0\nexpect items 2 0 0 {made} within 9",
        String::from_iter(grid)
    );
    folder.run_with_input(&["run"], &script)
}

#[test]
fn the_built_in_recipes_name_only_real_items() {
    let recipes = Vec::from_iter(Recipe::built_in());
    assert!(recipes.len() > 300);
    let names = recipes.iter().flat_map(|recipe| {
        let used = recipe
            .ingredients()
            .flat_map(|either| either.split([' ', '|']));
        used.chain(recipe.results().iter().map(|stack| &*stack.name))
    });
    let is_real = |name: &str| name.contains('*') || item_named(name).is_ok_and(|it| it == name);
    assert_eq!(Vec::from_iter(names.filter(|name| !is_real(name))), [""; 0]);
}

#[test]
fn a_pack_adds_recipes_as_people_write_them() {
    let shaped = "\u{feff}// A gear.\r\n{\"minecraft:recipe_shaped\": {\"tags\": [\"crafting_table\"],
        \"pattern\": [\"a\", \"b\"], \"key\": {\"a\": {\"tag\": \"minecraft:planks\"}, \"b\": {\"item\": \"flint\"},},
        \"result\": {\"item\": \"addon:gear\", \"count\": 3}}}";
    let output = crafted(shaped, &["oak_planks 1 2", "flint 1 5"], "3 of addon:gear");
    assert_eq!(output.status, Some(0), "{output:?}");

    let numbered = r#"{"minecraft:recipe_shapeless": {"tags": ["crafting_table"],
        "ingredients": [{"item": "minecraft:dye", "data": 4, "count": 2}], "result": "minecraft:coal:1"}}"#;
    let output = crafted(
        numbered,
        &["lapis_lazuli 1 0", "lapis_lazuli 1 8"],
        "1 of charcoal",
    );
    assert_eq!(output.status, Some(0), "{output:?}");
}

#[test]
fn a_recipe_that_cannot_be_used_is_named_and_so_is_a_grid_that_matches_nothing() {
    let broken =
        r#"{"minecraft:recipe_shapeless": {"tags": ["crafting_table"], "ingredients": ["stik"]"#;
    let output = crafted(broken, &["flint 1 0"], "1");
    assert_eq!(output.status, Some(1));
    assert_contains(&output.err, "A.JSON");
    assert_contains(
        &output.err,
        "`crafter` at (1, 0, 0): its grid matches no known recipe",
    );
}

#[test]
fn a_folder_with_no_recipes_is_refused() {
    let output = Folder::new().run(&["run", "-e", "recipes ."]);
    assert_eq!(output.status, Some(1));
    assert_contains(&output.err, "behaviour pack");
}
