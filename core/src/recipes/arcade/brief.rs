//! What the parameters and the user's drawings ask of an arcade game.

use crate::design::overhead::{LevelFrame, Templates};
use crate::evolve::Context;
use crate::games::arcade::INFO;
use crate::ground::Result;

/// The lists of a layout: the player, and then the colours.
pub(super) const PLACED: &[u8] = b"Srgb";

pub(super) fn site<'a>(context: &Context<'a>) -> LevelFrame<'a> {
    let [width, height] = ["width", "height"].map(|name| context.params.count(name) as usize);
    LevelFrame::read(context, (width, height))
}

/// The user's templates, if there are any.
pub(super) fn pieces<'a>(context: &Context<'a>) -> Option<Templates<'a>> {
    let templates = LevelFrame::given(context, "templates")?;
    Some(Templates::new(
        templates,
        context.params.text("turn_templates") == "yes",
    ))
}

/// The site, unless no game could be made on it.
pub(super) fn checked<'a>(context: &Context<'a>) -> Result<LevelFrame<'a>> {
    let site = site(context);
    site.validate(&INFO)?;
    site.require_size(context.params, ["width", "height"], 1)?;
    if let Some(pieces) = pieces(context) {
        let inside = (site.width - 2, site.height - 2);
        pieces.validate(".#", inside)?;
        if site.keep.is_none() && !site.is_paper {
            pieces.require_unsealed(inside)?;
        }
    }
    Ok(site)
}
