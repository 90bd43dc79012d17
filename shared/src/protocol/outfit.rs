//! What a hunter wears. It changes how they look, and nothing else.
//!
//! A variant is encoded as its index, so new variants go at the end.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Everyone has this many of the hats and of the cloaks. The album unlocks the rest.
const FREE_HATS: usize = 6;
const FREE_CLOAKS: usize = 4;

/// A hunter's hat, cloak and glider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outfit {
    /// What is worn on the head.
    pub hat: Hat,
    /// What is worn on the back.
    pub cloak: Cloak,
    /// The leaf that is glided with.
    pub glider: GliderLeaf,
}

impl Outfit {
    /// The outfit of a player who has not chosen one. Each of the palette's colours has its own.
    pub fn for_colour(colour: u8) -> Self {
        let index = usize::from(colour);
        Self {
            hat: Hat::ALL[index % FREE_HATS],
            cloak: Cloak::ALL[index % FREE_CLOAKS],
            glider: GliderLeaf::Green,
        }
    }
}

/// Defines an enum whose variants each have a one-word name, which is what a person types.
macro_rules! garment {
    ($(#[$doc:meta])* $kind:ident, $advice:literal, [$($variant:ident),+]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each name says what is worn")]
        pub enum $kind {
            $($variant),+
        }

        impl $kind {
            /// Every choice, in the order that they are offered.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name, with a capital letter.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant)),+
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.name().to_lowercase())
            }
        }

        impl FromStr for $kind {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let is_named = |choice: &Self| choice.name().eq_ignore_ascii_case(text.trim());
                Self::ALL.iter().copied().find(is_named).ok_or($advice)
            }
        }
    };
}

garment! {
    /// A hunter's hat.
    Hat,
    "choose hood, wizard, straw, toadstool, fox, antlers, acorn or crown",
    [Hood, Wizard, Straw, Toadstool, Fox, Antlers, Acorn, Crown]
}

garment! {
    /// A hunter's cloak, or whatever is worn in its place.
    Cloak,
    "choose scarf, cape, leaves, pack, wings or shell",
    [Scarf, Cape, Leaves, Pack, Wings, Shell]
}

garment! {
    /// The leaf of a hunter's glider.
    GliderLeaf,
    "choose green, autumn, blossom or gold",
    [Green, Autumn, Blossom, Gold]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twelve_colours_have_twelve_outfits_and_each_name_is_read_back() {
        let outfits: Vec<_> = (0..12).map(Outfit::for_colour).collect();
        for (index, outfit) in outfits.iter().enumerate() {
            assert!(!outfits[..index].contains(outfit));
            assert_eq!(outfit.hat.to_string().parse(), Ok(outfit.hat));
            assert_eq!(
                format!(" {} ", outfit.cloak.name()).parse(),
                Ok(outfit.cloak)
            );
        }
        assert!("bowler".parse::<Hat>().is_err());
    }
}
