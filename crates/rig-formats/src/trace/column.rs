//! What a header says that each column holds.

use std::borrow::Cow;

use rig_core::Name;

use super::cell;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(super) enum Column {
    Time,
    Id,
    X,
    Y,
    Tags,
    Radius,
    Width,
    Height,
    Padding,
    Weight,
    Progress,
    Linger,
    Vx,
    Vy,
    Warp,
    Gone,
    Signal,
    /// A subject's name, where its id does not come from it.
    Name,
    Data(Name),
    /// One of Rig's that this version does not know.
    Unknown(Name),
}

/// How the names of Rig's own signals start, and those of any columns that it gains. So neither
/// can ever take a name that a game uses.
pub(super) const RESERVED: &str = "rig.";

pub(super) fn is_reserved(name: &str) -> bool {
    name.get(..RESERVED.len()).is_some_and(|start| start.eq_ignore_ascii_case(RESERVED))
}

static BUILT_IN: [(&str, Column); 18] = [
    ("t", Column::Time),
    ("id", Column::Id),
    ("x", Column::X),
    ("y", Column::Y),
    ("tags", Column::Tags),
    ("radius", Column::Radius),
    ("width", Column::Width),
    ("height", Column::Height),
    ("padding", Column::Padding),
    ("weight", Column::Weight),
    ("progress", Column::Progress),
    ("linger", Column::Linger),
    ("vx", Column::Vx),
    ("vy", Column::Vy),
    ("warp", Column::Warp),
    ("gone", Column::Gone),
    ("signal", Column::Signal),
    ("rig.name", Column::Name),
];

impl Column {
    pub(super) const REQUIRED: [Self; 4] = [Self::Time, Self::Id, Self::X, Self::Y];

    /// The column that a header's cell stands for. An empty cell stands for none.
    pub(super) fn from_heading(heading: &str) -> Option<Self> {
        let data = || Self::Data(Name::new(cell::text(heading)));
        (!heading.is_empty()).then(|| Self::built_in(heading).unwrap_or_else(data))
    }

    /// The column for the entry `name` of a signal's data.
    pub(super) fn for_signal_data(name: &Name) -> Self {
        Self::built_in(name)
            .filter(|column| column.name() == name.as_str() && column.is_signal_data())
            .unwrap_or_else(|| Self::Data(name.clone()))
    }

    pub(super) fn built_ins() -> impl Iterator<Item = &'static (&'static str, Self)> {
        BUILT_IN.iter()
    }

    fn built_in(heading: &str) -> Option<Self> {
        let found = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(heading));
        let unknown = || is_reserved(heading).then(|| Self::Unknown(Name::new(heading)));
        found.map(|(_, column)| column.clone()).or_else(unknown)
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Data(name) | Self::Unknown(name) => name,
            _ => BUILT_IN.iter().find(|(_, column)| column == self).map_or("", |(name, _)| name),
        }
    }

    /// The header's cell for this column.
    pub(super) fn heading(&self) -> Cow<'_, str> {
        match self {
            Self::Data(name) if Self::built_in(name).is_some() => cell::marked(name).into(),
            _ => cell::text_cell(self.name()),
        }
    }

    /// Whether, on a signal's row, this column's cell is a value in the signal's data.
    pub(super) fn is_signal_data(&self) -> bool {
        !matches!(self, Self::Time | Self::Id | Self::Signal | Self::Unknown(_))
    }

    /// Whether this is an amount that cannot be negative.
    pub(super) fn is_amount(&self) -> bool {
        use Column::{Height, Linger, Padding, Radius, Weight, Width};
        matches!(self, Radius | Width | Height | Padding | Weight | Linger)
    }

    pub(super) fn is_number(&self) -> bool {
        use Column::{Progress, Time, Vx, Vy, X, Y};
        self.is_amount() || matches!(self, Time | X | Y | Progress | Vx | Vy)
    }
}
