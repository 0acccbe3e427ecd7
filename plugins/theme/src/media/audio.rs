//! Checking sounds and music. They are shipped as they came.

use std::io::Cursor;

use symphonia::core::codecs::{CODEC_TYPE_FLAC, CODEC_TYPE_MP3, CODEC_TYPE_VORBIS};
use symphonia::core::errors::Error;
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::default::{get_codecs, get_probe};

use super::{MediaKind, Shipped};

/// A longer recording is music, and not a sound.
pub const LONGEST_SOUND_SECONDS: u64 = 60;

/// A recording's length in seconds and its usual extension, if its beginning can be decoded.
pub fn probe(source: impl MediaSource + 'static) -> Result<(u64, &'static str), String> {
    let read = || {
        let stream = MediaSourceStream::new(Box::new(source), Default::default());
        let found = get_probe().format(
            &Default::default(),
            stream,
            &Default::default(),
            &Default::default(),
        );
        let mut reader = found?.format;
        let track = reader
            .default_track()
            .ok_or(Error::Unsupported("no track"))?;
        let track = track.codec_params.clone();
        get_codecs()
            .make(&track, &Default::default())?
            .decode(&reader.next_packet()?)?;
        Ok::<_, Error>(track)
    };
    // The decoders assert some things of a file, such as that its sample rate is not zero.
    let track = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    let track = track.unwrap_or(Err(Error::DecodeError("its header is impossible")));
    let track =
        track.map_err(|cause| format!("it is not WAV, Ogg Vorbis, MP3 or FLAC sound ({cause})"))?;
    let seconds = track
        .n_frames
        .zip(track.sample_rate)
        .and_then(|(frames, rate)| frames.checked_div(rate.into()));
    let extension = match track.codec {
        CODEC_TYPE_FLAC => "flac",
        CODEC_TYPE_MP3 => "mp3",
        CODEC_TYPE_VORBIS => "ogg",
        _ => "wav",
    };
    Ok((seconds.unwrap_or(0), extension))
}

pub(super) fn prepare(bytes: Vec<u8>, kind: MediaKind) -> Result<Shipped, String> {
    let (seconds, extension) = probe(Cursor::new(bytes.clone()))?;
    if kind == MediaKind::Sound && seconds > LONGEST_SOUND_SECONDS {
        return Err("it lasts over a minute".into());
    }
    Ok(Shipped {
        bytes,
        extension,
        size: [0; 2],
    })
}
