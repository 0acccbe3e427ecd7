//! A program written against this release. It is compiled, and never run.
#![allow(warnings)]

const fn any<T>() -> T {
    panic!()
}

/// A raw pointer keeps the type from being coerced to another.
fn same<T>(_: *mut T) {}

include!("uses.rs");

// Rustdoc does not say how a macro may be called.
static TABLE: ludogen_sdk::Table = ludogen_sdk::Table::new(c"frozen");
ludogen_sdk::export!(TABLE);
ludogen_sdk::export!(TABLE as frozen_plugin);

fn errors(count: u32) -> ludogen_sdk::Result<[ludogen_core::ground::Error; 2]> {
    match count {
        0 => ludogen_core::fail!(BadValue, "{count} is not {}", 1),
        1 => ludogen_sdk::fail!(BadValue, "{count} is not {}", 0),
        _ => Ok([
            ludogen_core::error!(TooLarge, "{count} is over {}", 1),
            ludogen_sdk::error!(TooLarge, "{count} is over {}", 1),
        ]),
    }
}

// These have a hidden field, and are built from their defaults.
fn defaults() -> (ludogen_sdk::Question<'static>, ludogen_sdk::Sizes) {
    (
        ludogen_sdk::Question { banned: 1, ..Default::default() },
        ludogen_sdk::Sizes { genome: 1, ..Default::default() },
    )
}

// A game with every member, and with memory for each tile.
#[cfg(feature = "default")]
mod walker;
