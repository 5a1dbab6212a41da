//! What crafters and furnaces make. `assets/minecraft_recipes.txt` has ours, and explains how a
//! recipe is written; a build can bring more.

use std::{
    fmt,
    str::FromStr,
    sync::{Arc, LazyLock},
};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::names;
use crate::world::ItemStack;

/// The side of a crafter's grid.
const SIDE: usize = 3;

/// Where a recipe is made, and how its ingredients must lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Station {
    Shaped,
    Shapeless,
    Furnace,
    BlastFurnace,
    Smoker,
}

/// One recipe. As text it is, for example, `shaped: *_planks / *_planks > 4 stick`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Recipe {
    station: Station,
    /// Each cell is empty, or has the patterns that its item may fit.
    rows: Vec<Vec<Option<String>>>,
    results: Vec<ItemStack>,
}

/// A text is not a recipe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a recipe such as `shaped: *_planks / *_planks > 4 stick`, found `{0}`")]
pub struct NotARecipe(String);

impl FromStr for Recipe {
    type Err = NotARecipe;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cell = |word: &str| (word != ".").then(|| word.replace('|', " "));
        let result = |text: &str| {
            let (count, name) = text.trim().split_once(' ').unwrap_or(("1", text.trim()));
            Some(ItemStack::new(
                name,
                count.parse().ok().filter(|&count| count > 0)?,
            ))
        };
        let parse = || {
            let (station, rest) = text.split_once(": ")?;
            let (rows, results) = rest.split_once(" > ")?;
            let rows = rows
                .split(" / ")
                .map(|row| row.split_whitespace().map(cell).collect());
            let recipe = Self {
                station: station.parse().ok()?,
                rows: rows.collect(),
                results: results.split(',').map(result).collect::<Option<_>>()?,
            };
            (1..=SIDE * SIDE)
                .contains(&recipe.ingredients().count())
                .then_some(recipe)
        };
        parse().ok_or_else(|| NotARecipe(text.escape_debug().to_string()))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell =
            |cell: &Option<String>| cell.as_ref().map_or(".".into(), |it| it.replace(' ', "|"));
        let mut rows = self.rows.iter().map(|row| row.iter().map(cell).join(" "));
        let mut results = self
            .results
            .iter()
            .map(|it| format!("{} {}", it.count, it.name));
        write!(
            f,
            "{}: {} > {}",
            self.station,
            rows.join(" / "),
            results.join(", ")
        )
    }
}

impl TryFrom<String> for Recipe {
    type Error = NotARecipe;

    fn try_from(text: String) -> Result<Self, NotARecipe> {
        text.parse()
    }
}

impl From<Recipe> for String {
    fn from(recipe: Recipe) -> Self {
        recipe.to_string()
    }
}

/// The names in a crafter's slots, row by row.
pub(crate) type CraftingGrid<'a> = [Option<&'a str>; SIDE * SIDE];

impl Recipe {
    /// Ours, each as the table's lists expand it.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let lines = names::table_lines(include_str!("../../../assets/minecraft_recipes.txt"));
        let (lists, recipes): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('$'));
        let lists = Vec::from_iter(lists.into_iter().filter_map(|line| line.split_once(' ')));
        let expand = move |line: &str| match lists.iter().find(|(name, _)| line.contains(name)) {
            Some((name, values)) => Vec::from_iter(values.split(' ').map(|value| {
                let (first, second) = value.split_once('=').unwrap_or((value, value));
                line.replace(&format!("{name}'"), second)
                    .replace(name, first)
            })),
            None => vec![line.to_owned()],
        };
        let stations = |line: String| {
            let (stations, rest) = line.split_once(':').expect("the table is tested");
            Vec::from_iter(
                stations
                    .split(' ')
                    .map(|station| format!("{station}:{rest}")),
            )
        };
        let texts = recipes.into_iter().flat_map(expand).flat_map(stations);
        texts.map(|text| text.parse().expect("the table is tested"))
    }

    /// The patterns of each cell that is not empty.
    pub fn ingredients(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flatten().flatten().map(String::as_str)
    }

    /// What it makes, with any leftovers after that.
    pub fn results(&self) -> &[ItemStack] {
        &self.results
    }

    fn fits(&self, grid: &CraftingGrid) -> bool {
        if self.station == Station::Shapeless {
            let mut items = Vec::from_iter(grid.iter().flatten().copied());
            return assigns(self.ingredients(), &mut items);
        }
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut places = iproduct!(
            0..(SIDE + 1).saturating_sub(self.rows.len()),
            0..(SIDE + 1).saturating_sub(width),
            [false, true]
        );
        // The grid has as many items as the recipe, so none can lie outside it.
        places.any(|(top, left, mirrored)| {
            (self.rows.iter().enumerate()).all(|(row, cells)| {
                cells.iter().enumerate().all(|(column, cell)| {
                    let column = if mirrored { width - 1 - column } else { column };
                    let item = grid[(top + row) * SIDE + left + column];
                    cell.as_ref()
                        .is_none_or(|wanted| item.is_some_and(|it| names::fits(wanted, it)))
                })
            })
        })
    }
}

/// Whether each ingredient can have an item of its own.
fn assigns<'a>(mut wanted: impl Iterator<Item = &'a str> + Clone, items: &mut [&str]) -> bool {
    let Some(first) = wanted.next() else {
        return true;
    };
    (0..items.len()).any(|nth| {
        // Equal items are tried once, or nine of a kind would take 9! tries.
        if items[..nth].contains(&items[nth]) || !names::fits(first, items[nth]) {
            return false;
        }
        items.swap(0, nth);
        let is_found = assigns(wanted.clone(), &mut items[1..]);
        items.swap(0, nth);
        is_found
    })
}

/// Some recipes, sorted for looking up.
#[derive(Debug, Default)]
struct Index {
    recipes: Vec<Recipe>,
    /// The crafting recipes, by their number of ingredients.
    crafting: [Vec<usize>; SIDE * SIDE + 1],
    /// The smelting recipes whose ingredient is one name, and the others.
    smelting: FxHashMap<String, Vec<usize>>,
    smelting_any: Vec<usize>,
}

impl Index {
    fn new(recipes: Vec<Recipe>) -> Self {
        let mut index = Self::default();
        for (nth, recipe) in recipes.iter().enumerate() {
            let first = recipe.ingredients().next().unwrap_or_default();
            match recipe.station {
                Station::Shaped | Station::Shapeless => {
                    &mut index.crafting[recipe.ingredients().count()]
                }
                _ if first.contains(['*', ' ']) => &mut index.smelting_any,
                _ => index.smelting.entry(first.to_owned()).or_default(),
            }
            .push(nth);
        }
        Self { recipes, ..index }
    }
}

/// The recipes that a build brings, which come before ours. Cloning is cheap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Recipe>", into = "Vec<Recipe>")]
pub struct Recipes(Arc<Index>);

impl From<Vec<Recipe>> for Recipes {
    fn from(recipes: Vec<Recipe>) -> Self {
        Self(Arc::new(Index::new(recipes)))
    }
}

impl From<Recipes> for Vec<Recipe> {
    fn from(recipes: Recipes) -> Self {
        recipes.0.recipes.clone()
    }
}

impl PartialEq for Recipes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.recipes == other.0.recipes
    }
}

impl Eq for Recipes {}

impl Recipes {
    fn indices(&self) -> [&Index; 2] {
        static OURS: LazyLock<Index> = LazyLock::new(|| Index::new(Recipe::built_in().collect()));
        [&self.0, &OURS]
    }

    /// What a crafter makes of a grid.
    pub(crate) fn craft(&self, grid: &CraftingGrid) -> Option<&[ItemStack]> {
        let count = grid.iter().flatten().count();
        self.indices().into_iter().find_map(|index| {
            let mut recipes = index.crafting[count].iter().map(|&nth| &index.recipes[nth]);
            recipes
                .find(|recipe| recipe.fits(grid))
                .map(Recipe::results)
        })
    }

    /// What a furnace, a blast furnace or a smoker makes of an item.
    pub(crate) fn smelt(&self, station: Station, item: &str) -> Option<&ItemStack> {
        self.indices().into_iter().find_map(|index| {
            let named = index.smelting.get(item).into_iter().flatten();
            let mut recipes = named
                .chain(&index.smelting_any)
                .map(|&nth| &index.recipes[nth]);
            let fits = |recipe: &&Recipe| {
                recipe.station == station && recipe.ingredients().all(|it| names::fits(it, item))
            };
            recipes.find(fits)?.results.first()
        })
    }
}
