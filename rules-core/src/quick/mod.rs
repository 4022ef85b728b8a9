//! Quick combat.
