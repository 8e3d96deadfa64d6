//! The parts of LDtk's files that matter here. Defaults stand for what older versions do not write.

use rig_core::glam::DVec2;
use serde::Deserialize;

use super::fields;
use crate::level::Properties;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    pub(super) worlds: Vec<World>,
    /// A project with one world keeps these two at its root.
    pub(super) world_layout: Option<Layout>,
    pub(super) levels: Vec<Room>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) entities: Vec<Definition>,
    pub(super) layers: Vec<Definition>,
}

/// Of an entity or a layer.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definition {
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: Option<String>,
    pub(super) render_mode: Option<String>,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) world_layout: Option<Layout>,
    pub(super) levels: Vec<Room>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Room {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    #[serde(default)]
    pub(super) world_x: f64,
    #[serde(default)]
    pub(super) world_y: f64,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: f64,
    pub(super) px_hei: f64,
    #[serde(default, deserialize_with = "fields::read")]
    pub(super) field_instances: Properties,
    #[serde(default)]
    pub(super) layer_instances: Option<Vec<Layer>>,
    pub(super) external_rel_path: Option<String>,
}

impl Room {
    pub(super) fn corner(&self) -> DVec2 {
        DVec2::new(self.world_x, self.world_y)
    }

    pub(super) fn size(&self) -> DVec2 {
        DVec2::new(self.px_wid, self.px_hei)
    }
}

/// A separate level file (.ldtkl).
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RoomFile {
    pub(super) layer_instances: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: Option<String>,
    #[serde(default, rename = "__gridSize")]
    pub(super) grid: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f64,
    #[serde(default, rename = "entityInstances")]
    pub(super) entities: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f64; 2]>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(default, rename = "fieldInstances", deserialize_with = "fields::read")]
    pub(super) fields: Properties,
}
