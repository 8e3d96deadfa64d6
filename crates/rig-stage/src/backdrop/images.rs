//! Decoding a level's images, within limits.

use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Seek},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageDecoder, ImageReader};
use rig_core::Vec2;
use tiny_skia::{ColorU8, Pixmap};

/// The most pixels that all of a level's images may have together: 8,192 by 8,192, or 256 MiB.
const MOST_PIXELS: u64 = 1 << 26;

/// What gives a file's contents in place of the disk.
pub(super) type Reader<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

#[derive(Default)]
pub(super) struct Images {
    pub all: Vec<Pixmap>,
    /// Each that was looked for on disk.
    pub files: Vec<PathBuf>,
}

impl Images {
    /// An image's number and size, or why it is not drawn.
    pub(super) fn open(
        &mut self,
        path: &Path,
        reader: Option<Reader>,
    ) -> Result<(usize, Vec2), String> {
        let image =
            self.read(path, reader).map_err(|why| format!("the image is not drawn: {why}"))?;
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        self.all.push(image);
        Ok((self.all.len() - 1, size))
    }

    fn read(&mut self, path: &Path, reader: Option<Reader>) -> Result<Pixmap, Box<dyn Error>> {
        if let Some(read) = reader {
            return self.decode(Cursor::new(read(path)?));
        }
        self.files.push(path.into());
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err("there is no such file".into());
        }
        self.decode(BufReader::new(File::open(path)?))
    }

    fn decode(&self, file: impl BufRead + Seek) -> Result<Pixmap, Box<dyn Error>> {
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
