//! The cells that stand for a subject or a signal.

use rig_core::{Data, Name, Subject};

use crate::trace::{cell, column::Column, signal::Told};

/// The cells of one row that are not empty, apart from its time.
#[derive(Clone, Default)]
pub(super) struct Cells(Vec<(Column, String)>);

impl FromIterator<(Column, String)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Column, String)>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl IntoIterator for Cells {
    type Item = (Column, String);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Cells {
    pub(super) fn add(&mut self, column: Column, text: impl Into<String>) {
        self.0.push((column, text.into()));
    }

    pub(super) fn has(&self, column: &Column) -> bool {
        self.iter().any(|(known, _)| known == column)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Column, &str)> {
        self.0.iter().map(|(column, text)| (column, text.as_str()))
    }

    /// The row on which the subject of these cells leaves.
    pub(super) fn departure(&self) -> Self {
        let id = self.0.iter().filter(|(column, _)| *column == Column::Id).cloned();
        Self(id.chain([(Column::Gone, "1".into())]).collect())
    }

    fn add_data(&mut self, data: &Data, column: impl Fn(&Name) -> Column) -> Result<(), String> {
        for (name, value) in data.iter() {
            let unknown = || format!("a trace cannot hold {value:?}; leave `{name}` out");
            self.add(column(name), cell::value_cell(value).ok_or_else(unknown)?);
        }
        Ok(())
    }
}

/// The subject's id and position, and each value that is not the default.
pub(super) fn of_subject(subject: &Subject) -> Result<Cells, String> {
    let mut cells = Cells::default();
    let stands_for_id = |name: &Name| {
        let named = Subject::named(name, [0.0; 2]);
        named.id == subject.id && named.name.is_some()
    };
    match &subject.name {
        Some(name) if stands_for_id(name) => cells.add(Column::Id, cell::text_cell(name)),
        name => {
            cells.add(Column::Id, subject.id.to_string());
            name.iter().for_each(|name| cells.add(Column::Name, cell::text_cell(name)));
        }
    }
    if !subject.tags.is_empty() {
        cells.add(Column::Tags, cell::tags_cell(&subject.tags));
    }

    let default = Subject::default();
    let unless = |default: f32, value: f32| (value != default).then_some(value);
    let numbers = [
        (Column::X, Some(subject.position.x)),
        (Column::Y, Some(subject.position.y)),
        (Column::Vx, subject.velocity.map(|velocity| velocity.x)),
        (Column::Vy, subject.velocity.map(|velocity| velocity.y)),
        (Column::Width, unless(default.size.x, subject.size.x)),
        (Column::Height, unless(default.size.y, subject.size.y)),
        (Column::Padding, unless(default.padding, subject.padding)),
        (Column::Weight, unless(default.weight, subject.weight)),
        (Column::Progress, unless(default.progress, subject.progress)),
        (Column::Linger, unless(default.linger, subject.linger)),
        (Column::Warp, subject.teleported.then_some(1.0)),
    ];
    for (column, number) in numbers {
        if let Some(number) = number {
            cells.add(column, number.to_string());
        }
    }
    cells.add_data(&subject.data, |name| Column::Data(name.clone()))?;
    Ok(cells)
}

pub(super) fn of_signal(told: Told) -> Result<Cells, String> {
    let mut cells = Cells::default();
    if let Told::Refused(id) = told {
        cells.add(Column::Id, id.to_string());
    }
    let (name, data) = told.into_row()?;
    cells.add(Column::Signal, cell::text_cell(&name));
    cells.add_data(&data, Column::for_signal_data)?;
    Ok(cells)
}
