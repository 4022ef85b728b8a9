//! Battles: who meets whom, how it is settled, and what comes of it.

mod claim;
mod report;

pub use claim::{Claim, Condition, Fate};
pub use report::{
    Award, BattleReport, Bout, Briefing, Decided, Fighter, Party, Scene, Side, Veteran,
};
