//! A pack taken apart, so that any of it can be changed and sealed again.

use ludogen_core::ground::{Part, PartKind, Writer};
use ludogen_core::job::Pack;
use ludogen_tests::jobs::sealed;

#[derive(Clone, PartialEq)]
pub struct Piece {
    pub name: String,
    pub kind: PartKind,
    pub width: u32,
    pub columns: String,
    pub data: Vec<u8>,
}

impl Piece {
    pub fn text(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            kind: PartKind::Text,
            width: 0,
            columns: String::new(),
            data: text.into(),
        }
    }

    fn part(&self) -> Part<'_> {
        Part {
            name: &self.name,
            kind: self.kind,
            width: self.width,
            columns: &self.columns,
            data: &self.data,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Forgery {
    pub recipe: String,
    pub makers: Vec<(String, u32)>,
    pub settings: String,
    given: Vec<u8>,
    seed: u64,
    pub complete: bool,
    pub parts: Vec<Piece>,
}

fn encoded(write: impl Fn(&mut Writer<'_>)) -> Vec<u8> {
    let mut measure = Writer::new(&mut []);
    write(&mut measure);
    let mut bytes = vec![0; measure.needed()];
    write(&mut Writer::new(&mut bytes));
    bytes
}

impl Forgery {
    pub fn of(pack: &Pack<'_>) -> Self {
        let piece = |part: Part<'_>| Piece {
            name: part.name.into(),
            kind: part.kind,
            width: part.width,
            columns: part.columns.into(),
            data: part.data.into(),
        };
        Self {
            recipe: pack.recipe().into(),
            makers: pack
                .makers()
                .map(|it| (it.id.into(), it.revision))
                .collect(),
            settings: pack.settings().into(),
            given: pack.given().bytes().into(),
            seed: pack.seed(),
            complete: pack.is_complete(),
            parts: pack.parts().iter().map(piece).collect(),
        }
    }

    pub fn read(bytes: &[u8]) -> Self {
        let forgery = Self::of(&Pack::read(bytes).unwrap());
        assert!(forgery.sealed() == bytes, "it is put together as it was");
        forgery
    }

    pub fn with(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut forgery = self.clone();
        edit(&mut forgery);
        forgery
    }

    pub fn with_text(&self, name: &str, text: &str) -> Self {
        let at = self.parts.iter().position(|it| it.name == name).unwrap();
        self.with(|it| it.parts[at].data = text.into())
    }

    /// Its bytes, under a right checksum.
    pub fn sealed(&self) -> Vec<u8> {
        let makers = encoded(|out| {
            (self.makers.iter()).for_each(|(id, revision)| out.put(&(id.as_str(), revision)));
        });
        let parts = encoded(|out| self.parts.iter().for_each(|piece| out.put(&piece.part())));
        let body = encoded(|out| {
            out.put(&(self.recipe.as_str(), &makers[..], self.settings.as_str()));
            out.put(&(&self.given[..], self.seed, self.complete, &parts[..]));
        });
        sealed(b"LUDOPACK", &body)
    }
}
