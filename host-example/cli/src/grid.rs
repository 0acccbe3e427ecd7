//! A gallery's cells as a table. Rows and columns that have no level are left out.

use std::collections::BTreeMap;

use crate::summary::{GALLERY, ShownLevel, Summary, rounded};

pub(crate) struct GalleryGrid<'a> {
    /// The metrics across and upwards.
    pub names: [String; 2],
    /// The least value in each column from the left, and in each row from the top.
    pub labels: [Vec<String>; 2],
    pub rows: Vec<Vec<Option<&'a ShownLevel<'a>>>>,
}

impl<'a> GalleryGrid<'a> {
    pub fn of(summary: &'a Summary<'a>) -> Option<Self> {
        let number = |level: &ShownLevel<'_>, record: &str, axis: usize| {
            level.entry.0[record][["x", "y"][axis]]
                .as_f64()
                .unwrap_or(0.0)
        };
        // Rows are listed downwards.
        let key = |level: &ShownLevel<'_>, axis: usize| {
            number(level, "cell", axis) as i64 * [1, -1][axis]
        };
        let bins = [0, 1].map(|axis| {
            let mut bins = BTreeMap::<i64, f64>::new();
            for level in &summary.levels {
                let least = bins.entry(key(level, axis)).or_insert(f64::INFINITY);
                *least = least.min(number(level, "measures", axis));
            }
            bins
        });
        let cells = BTreeMap::from_iter(
            summary
                .levels
                .iter()
                .map(|level| ([key(level, 0), key(level, 1)], level)),
        );
        let row = |y: &i64| {
            bins[0]
                .keys()
                .map(|x| cells.get(&[*x, *y]).copied())
                .collect()
        };
        let name =
            |axis| crate::console::inert(summary.pack.parts().text(axis).unwrap_or_default());
        (summary.pack.recipe() == GALLERY).then(|| Self {
            names: ["axes/x", "axes/y"].map(name),
            labels: bins
                .each_ref()
                .map(|bins| bins.values().map(|it| rounded(*it)).collect()),
            rows: bins[1].keys().map(row).collect(),
        })
    }

    /// The levels' numbers, in lines of text.
    pub fn lines(&self) -> Vec<String> {
        let width = self.labels[0]
            .iter()
            .map(String::len)
            .max()
            .unwrap_or(0)
            .max(3)
            + 1;
        let line = |label: &str, cells: Vec<String>| {
            format!(
                "{label:>8}{}",
                String::from_iter(cells.iter().map(|it| format!("{it:>width$}")))
            )
        };
        let numbers = |row: &Vec<Option<&ShownLevel<'_>>>| {
            row.iter()
                .map(|it| it.map_or(".".into(), |level| level.number.to_string()))
                .collect()
        };
        let rows =
            (self.labels[1].iter().zip(&self.rows)).map(|(label, row)| line(label, numbers(row)));
        let foot = line("", self.labels[0].clone()) + "  " + &self.names[0];
        [self.names[1].clone()]
            .into_iter()
            .chain(rows)
            .chain([foot])
            .collect()
    }
}
