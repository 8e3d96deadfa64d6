//! The tree of layers as a list, and which of them a query picks.

use rig_core::glam::DVec2;

use super::{model::Layer, project::Project};
use crate::level::{
    Properties, Result,
    error::{listed, unknown},
    files::Source,
};

/// A layer with what it inherits from its groups.
pub(super) struct Sheet<'a> {
    pub(super) layer: &'a Layer,
    pub(super) path: String,
    pub(super) offset: DVec2,
    pub(super) properties: Properties,
    pub(super) is_picked: bool,
}

/// Every layer and group in the file's order. With no `wanted` name, all are picked.
pub(super) fn sheets<'a>(
    layers: &'a [Layer],
    wanted: Option<&str>,
    project: &Project,
    source: &Source,
) -> Result<Vec<Sheet<'a>>> {
    let mut sheets = Vec::new();
    descend(layers, None, wanted, project, &mut sheets, source)?;
    Ok(sheets)
}

/// The layers of all the maps so far, since only some maps of a world may have the wanted one.
#[derive(Default)]
pub(super) struct LayerNames {
    with_objects: Vec<String>,
    others: Vec<String>,
    is_any_picked: bool,
}

impl LayerNames {
    pub(super) fn note(&mut self, sheets: &[Sheet]) {
        for sheet in sheets {
            let has_objects = sheet.layer.kind == "objectgroup";
            self.is_any_picked |= has_objects && sheet.is_picked;
            let list = if has_objects { &mut self.with_objects } else { &mut self.others };
            list.push(sheet.path.clone());
        }
    }

    pub(super) fn check(&self, wanted: &str, source: &Source) -> Result<()> {
        if self.is_any_picked {
            return Ok(());
        }
        let [usable, others] = [&self.with_objects, &self.others]
            .map(|list| list.iter().map(String::as_str).collect::<Vec<_>>());
        let message = unknown("object layer", wanted, &usable);
        Err(source.error(match others.as_slice() {
            [] => message,
            _ => format!("{message}. Tile, image and group layers: {}", listed(&others)),
        }))
    }
}

fn descend<'a>(
    layers: &'a [Layer],
    group: Option<usize>,
    wanted: Option<&str>,
    project: &Project,
    sheets: &mut Vec<Sheet<'a>>,
    source: &Source,
) -> Result<()> {
    for layer in layers {
        let defaults =
            project.defaults(layer.class.as_deref().unwrap_or_default(), "layer", source)?;
        let mut sheet = Sheet {
            layer,
            path: layer.name.clone(),
            offset: DVec2::new(layer.offsetx, layer.offsety),
            properties: project.properties(&layer.properties, source)?.or(&defaults),
            is_picked: false,
        };
        if let Some(group) = group.map(|index| &sheets[index]) {
            source.spend(group.path.len() + group.properties.bytes())?;
            sheet.path = format!("{}/{}", group.path, layer.name);
            sheet.offset += group.offset;
            sheet.properties = sheet.properties.over(&group.properties);
            sheet.is_picked = group.is_picked;
        }
        sheet.is_picked |= wanted.is_none_or(|wanted| {
            sheet.path.strip_suffix(wanted).is_some_and(|up| up.is_empty() || up.ends_with('/'))
        });
        sheets.push(sheet);
        descend(&layer.layers, Some(sheets.len() - 1), wanted, project, sheets, source)?;
    }
    Ok(())
}
