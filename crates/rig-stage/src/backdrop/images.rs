//! Decoding a level's images, within limits.

use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor, Seek},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageDecoder, ImageReader};
use rig_core::Vec2;
use tiny_skia::{ColorU8, Pixmap};

use crate::built_in;

/// The most pixels that all of a level's images may have together: 8,192 by 8,192, or 256 MiB.
const MOST_PIXELS: u64 = 1 << 26;

/// An image's number and size, or why it is not drawn.
type Opened = Result<(usize, Vec2), String>;

pub(super) struct Images {
    pub all: Vec<Pixmap>,
    /// Each that was looked for, and what came of it.
    pub opened: Vec<(PathBuf, Opened)>,
    is_built_in: bool,
}

impl Images {
    pub(super) fn new(is_built_in: bool) -> Self {
        Self { all: Vec::new(), opened: Vec::new(), is_built_in }
    }

    pub(super) fn open(&mut self, path: &Path) -> Opened {
        if let Some((_, known)) = self.opened.iter().find(|(known, _)| known == path) {
            return known.clone();
        }
        let opened = self.read(path).map_err(|why| format!("the image is not drawn: {why}"));
        let opened = opened.map(|image| {
            let size = Vec2::new(image.width() as f32, image.height() as f32);
            self.all.push(image);
            (self.all.len() - 1, size)
        });
        self.opened.push((path.into(), opened.clone()));
        opened
    }

    fn read(&self, path: &Path) -> Result<Pixmap, Box<dyn std::error::Error>> {
        match self.is_built_in {
            true => self.decode(Cursor::new(built_in::read(path)?)),
            // Opening a pipe would wait for ever.
            false if !path.is_file() => Err("there is no such file".into()),
            false => self.decode(BufReader::new(File::open(path)?)),
        }
    }

    fn decode(&self, file: impl BufRead + Seek) -> Result<Pixmap, Box<dyn std::error::Error>> {
        let reader = ImageReader::new(file).with_guessed_format()?;
        if !reader.format().is_some_and(|format| format.reading_enabled()) {
            return Err("it is not a PNG, a JPEG or a BMP".into());
        }
        let decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        let held: u64 = self.all.iter().map(|it| it.pixels().len() as u64).sum();
        if u64::from(width) * u64::from(height) > MOST_PIXELS - held {
            let limit = "a level's images may have as many in all as one of 8,192 by 8,192";
            return Err(format!("it is {width} by {height} pixels, and {limit}").into());
        }
        let mut pixmap = Pixmap::new(width, height).ok_or("it is empty")?;
        let colours = DynamicImage::from_decoder(decoder)?.into_rgba8();
        for (pixel, colour) in pixmap.pixels_mut().iter_mut().zip(colours.pixels()) {
            let [red, green, blue, opacity] = colour.0;
            *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
        }
        Ok(pixmap)
    }
}
