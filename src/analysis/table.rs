//! A profile as lines of text.

use super::{Counts, Metric, Profile, Row, place};
use crate::world::Grid;

/// A title, and some columns of counts.
fn section(
    title: &str,
    columns: &[Metric],
    rows: impl IntoIterator<Item = (String, Counts)>,
) -> Vec<String> {
    let line = |name: &str, cell: &dyn Fn(Metric) -> String| {
        columns.iter().fold(format!("{name:<56}"), |line, &metric| {
            format!("{line} {:>15}", cell(metric))
        })
    };
    let rows = rows.into_iter().map(|(name, counts)| {
        line(&format!("  {name}"), &|metric| {
            metric.of(counts).to_string()
        })
    });
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return rows;
    }
    [String::new(), line(title, &|metric| metric.to_string())]
        .into_iter()
        .chain(rows)
        .collect()
}

impl Profile {
    /// The totals, and the first `rows` rows of each list.
    pub fn table(&self, grid: &Grid, rows: usize) -> Vec<String> {
        use Metric::*;
        let listed = |list: &[Row], name: &dyn Fn(&Row) -> String| -> Vec<_> {
            list.iter()
                .take(rows)
                .map(|row| (name(row), row.counts))
                .collect()
        };
        let tile = |at| format!("{} at {}", grid.block(at).name(), place(grid, at));
        let groups = self.groups.iter().take(rows).map(|group| {
            (
                format!(
                    "{} wire at {:#}, {} cells",
                    group.colour, group.at, group.cells
                ),
                group.counts,
            )
        });
        let eager = self.eager_groups().take(rows).map(|(group, at)| {
            (
                format!("{} wire, for {}", group.colour, tile(at)),
                group.counts,
            )
        });
        let by_area = match (self.cascades, self.redstone_changes) {
            (0, _) => &[Changes][..],
            (_, 0) => &[Pulses, Checks, Firings],
            _ => &[Pulses, Checks, Firings, Changes],
        };
        [
            self.totals(),
            section("Wire groups", &[Pulses, Checks, Flooded], groups),
            section("Groups that cannot be lazy", &[Pulses], eager),
            section(
                "Gates",
                &[Checks, Firings],
                listed(&self.gates, &|row| place(grid, row.at)),
            ),
            section(
                "Redstone components",
                &[Changes],
                listed(&self.components, &|row| tile(row.at)),
            ),
            section(
                "Named regions",
                by_area,
                listed(&self.regions, &|row| row.name.clone().unwrap_or_default()),
            ),
            section(
                "Chunks",
                by_area,
                listed(&self.chunks, &|row| format!("from {:#}", row.at)),
            ),
        ]
        .concat()
    }

    fn totals(&self) -> Vec<String> {
        let Self {
            ticks,
            cascades,
            seconds,
            group_pulses,
            gate_checks,
            gate_firings,
            smoke,
            ..
        } = self;
        let mut lines = vec![format!(
            "Profile: {ticks} ticks and {cascades} cascades in {seconds:.3} s"
        )];
        lines.extend(self.stages.iter().map(|time| {
            format!(
                "  {:<22}{:>10.3} s{:>5.0}%",
                time.stage,
                time.seconds,
                100.0 * time.seconds / seconds
            )
        }));
        if let Some(source) = self.longest_chain_source {
            let (flooded, each) = (self.tiles_flooded, self.tiles_flooded / cascades.max(&1));
            lines.extend([
                format!("Wiring: {group_pulses} group pulses, {gate_checks} gate checks, {gate_firings} firings, {smoke} puffs of smoke"),
                format!("Rounds: {:.1} a cascade; the longest chain is {} gates, from {source:#}", self.mean_rounds(), self.longest_chain),
                format!("The unmodded game would flood {flooded} tiles, {each} a cascade"),
            ]);
        }
        if self.redstone_changes > 0 {
            lines.push(format!(
                "Redstone: {} changes of strength",
                self.redstone_changes
            ));
        }
        lines
    }
}
