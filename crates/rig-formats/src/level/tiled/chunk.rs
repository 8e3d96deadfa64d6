//! Which cells of a layer hold a tile.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use rig_core::glam::DVec2;

use super::{
    grid::outermost,
    model::{Cells, Chunk},
};
use crate::level::{Result, files::Source};

/// Tiled's chunks have 256 cells unless it is told otherwise. A larger one than this is not unpacked.
const MOST_CELLS: f64 = 1024.0 * 1024.0;

impl Chunk {
    /// The column and row of each tile. A chunk that cannot be unpacked counts as full.
    pub(super) fn tiles(&self, compression: Option<&str>, source: &Source) -> Result<Vec<DVec2>> {
        let (first, count) = (DVec2::new(self.x, self.y), DVec2::new(self.width, self.height));
        Ok(match self.cells(compression, source)? {
            Some(cells) => cells.map(|(index, _)| index).collect(),
            None => outermost(first, count),
        })
    }

    /// The column and row of each tile, and its id, if it can be unpacked.
    pub(super) fn cells(
        &self,
        compression: Option<&str>,
        source: &Source,
    ) -> Result<Option<impl Iterator<Item = (DVec2, u32)> + use<>>> {
        let (first, count) = (DVec2::new(self.x, self.y), DVec2::new(self.width, self.height));
        let cells = count.element_product();
        let ids = (count.min_element() >= 1.0 && cells <= MOST_CELLS)
            .then(|| self.ids(compression, cells as usize))
            .flatten();
        source.spend(ids.as_deref().map_or(0, size_of_val))?;
        let width = self.width as usize;
        let place = move |(n, id)| (first + DVec2::new((n % width) as f64, (n / width) as f64), id);
        let filled =
            |ids: Vec<u32>| ids.into_iter().enumerate().filter(|(_, id)| *id != 0).map(place);
        Ok(ids.filter(|ids| ids.len() == cells as usize).map(filled))
    }

    fn ids(&self, compression: Option<&str>, cells: usize) -> Option<Vec<u32>> {
        let packed = match self.data.as_ref()? {
            Cells::Ids(ids) => return Some(ids.clone()),
            Cells::Base64(text) => STANDARD.decode(text.trim()).ok()?,
            Cells::Other(_) => return None,
        };
        let reader: Box<dyn Read> = match compression.unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            _ => return None,
        };
        let mut bytes = Vec::new();
        // What was unpacked before a fault is given too, so that it counts against the limit.
        _ = reader.take((cells * size_of::<u32>()) as u64).read_to_end(&mut bytes);
        Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}
