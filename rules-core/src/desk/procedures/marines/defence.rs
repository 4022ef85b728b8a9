//! The casualties of a planet (F10) or a base (F11) under marine attack.

use crate::desk::procedures::*;

/// What a defender may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unit {
    Visiting,
    Independent,
    Intrinsic,
    /// A battalion, or the base itself.
    Works,
}

/// In the usual order of loss.
const UNITS: OneOf<Unit> = OneOf(&[
    (Unit::Visiting, &["visiting", "visiting G"]),
    (Unit::Independent, &["independent", "independent G"]),
    (Unit::Intrinsic, &["intrinsic", "intrinsic G"]),
    (Unit::Works, &["battalion or base", "battalion", "PDU", "base", "SIDS"]),
]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Casualty {
    Visiting,
    Independent,
    Intrinsic,
    Battalion,
    /// An independent G went with its battalion.
    BattalionAndIndependent,
    Sids,
    Crippled,
    Destroyed,
    /// Another attack has scored this round's SIDS, and no G is left.
    Wasted,
}

/// The defenders as they stand, and what they have lost in this round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Defence {
    /// `None` is a planet.
    base: Option<Place>,
    battalions: u32,
    visiting: u32,
    independent: u32,
    intrinsic: u32,
    /// At a capital, the battalions left whose guard was lost to bombardment. Each costs 1 EP.
    unguarded: Option<u32>,
    crippled: bool,
    destroyed: bool,
    /// The SIDS that a battle station had before.
    earlier_sids: u32,
    sids: u32,
    battalions_lost: u32,
    gs_lost: u32,
    /// The visiting and independent Gs that have stood by a battalion and still live.
    spent: [u32; 2],
}

/// The defender's order of loss. Whatever it leaves out follows in the usual order.
pub(super) fn order(choices: &mut Sheet) -> Result<Vec<Unit>> {
    let mut order = choices.list("order", UNITS)?;
    order.extend(UNITS.0.iter().map(|&(unit, _)| unit));
    Ok(order)
}

impl Defence {
    pub fn read(facts: &mut Sheet) -> Result<Self> {
        let targets = OneOf(&[PLANET, STARBASE, BATTLE_STATION, BASE_STATION, MOBILE_BASE]);
        let target = facts.need("target", targets)?;
        let mut it = Self {
            base: Some(target).filter(|&target| target != Place::Planet),
            visiting: facts.or("visiting", FEW, "0")?,
            independent: facts.or("independent", FEW, "0")?,
            ..Self::default()
        };
        if target == Place::Planet {
            it.battalions = facts.need("battalions", Count(1, 99))?;
            if facts.flag("capital")? {
                it.unguarded = Some(facts.or("bombarded", Count(0, it.battalions), "0")?);
                ensure(it.independent == 0, Refusal::CapitalGarrison)?;
            }
            let too_many = Refusal::Exceeds { fact: "independent", limit: "battalions" };
            ensure(it.independent <= it.battalions, too_many)?;
            return Ok(it);
        }
        if target == Place::Starbase {
            it.intrinsic = facts.or("intrinsic", YesNo, "yes")?.into();
        }
        if matches!(target, Place::BattleStation | Place::MobileBase) {
            it.crippled = facts.flag("crippled")?;
        }
        if target == Place::BattleStation && !it.crippled {
            it.earlier_sids = facts.or("sids", Count(0, BATTLE_STATION_STEPS - 1), "0")?;
        }
        let most = if target == Place::Starbase { 2 } else { 1 };
        ensure(
            it.visiting + it.independent + it.intrinsic <= most,
            Refusal::TooManyDefenders { most },
        )?;
        Ok(it)
    }

    pub fn has_fallen(&self) -> bool {
        if self.base.is_some() { self.destroyed } else { self.battalions == 0 }
    }

    /// Begins an attack. On a planet, a G that has not yet done so stands by the battalion.
    pub fn meet<'a>(&'a mut self, order: &'a [Unit]) -> Stand<'a> {
        let fresh = |unit: &Unit| match unit {
            Unit::Visiting => self.visiting > self.spent[0],
            Unit::Independent => self.independent > self.spent[1],
            Unit::Intrinsic | Unit::Works => false,
        };
        let supporter = order.iter().copied().find(fresh).filter(|_| self.base.is_none());
        if let Some(unit) = supporter {
            self.spent[usize::from(unit == Unit::Independent)] += 1;
        }
        Stand { may_score: self.sids == 0, defence: self, order, supporter }
    }

    fn lose_g(&mut self, unit: Unit) -> Casualty {
        let (left, casualty) = match unit {
            Unit::Visiting => (&mut self.visiting, Casualty::Visiting),
            Unit::Independent => (&mut self.independent, Casualty::Independent),
            Unit::Intrinsic | Unit::Works => (&mut self.intrinsic, Casualty::Intrinsic),
        };
        *left -= 1;
        self.gs_lost += 1;
        let spent = &mut self.spent[usize::from(unit == Unit::Independent)];
        *spent = spent.saturating_sub(1);
        casualty
    }

    fn damage_base(&mut self) -> Casualty {
        self.sids += u32::from(self.base != Some(Place::MobileBase));
        let cripples = match self.base {
            Some(Place::BattleStation) => self.earlier_sids + self.sids == BATTLE_STATION_STEPS,
            base => base == Some(Place::MobileBase),
        };
        if self.crippled {
            self.destroyed = true;
            Casualty::Destroyed
        } else if cripples {
            self.crippled = true;
            Casualty::Crippled
        } else {
            Casualty::Sids
        }
    }
}

/// The defence during one attack.
pub(super) struct Stand<'a> {
    defence: &'a mut Defence,
    order: &'a [Unit],
    supporter: Option<Unit>,
    /// False once an earlier attack has scored SIDS.
    may_score: bool,
}

impl Stand<'_> {
    pub fn supporter(&self) -> Option<Unit> {
        self.supporter
    }

    pub fn has_fallen(&self) -> bool {
        self.defence.has_fallen()
    }

    /// Takes one casualty: the first thing in the defender's order that can be given up.
    pub fn suffer(&mut self) -> Casualty {
        let defence = &*self.defence;
        let can_go = |unit: &Unit| match unit {
            Unit::Works => self.may_score,
            _ if defence.base.is_none() => self.supporter == Some(*unit),
            Unit::Visiting => defence.visiting > 0,
            Unit::Independent => defence.independent > 0,
            Unit::Intrinsic => defence.intrinsic > 0,
        };
        match self.order.iter().copied().find(can_go) {
            None => Casualty::Wasted,
            Some(Unit::Works) if defence.base.is_some() => self.defence.damage_base(),
            Some(Unit::Works) => self.lose_battalion(),
            Some(unit) => {
                self.supporter = None;
                self.defence.lose_g(unit)
            }
        }
    }

    /// Its independent G goes with it. At a capital, those without a guard fall first.
    fn lose_battalion(&mut self) -> Casualty {
        let defence = &mut *self.defence;
        defence.battalions -= 1;
        defence.battalions_lost += 1;
        defence.unguarded = defence.unguarded.map(|count| count.saturating_sub(1));
        let beside = self.supporter.take_if(|unit| *unit == Unit::Independent).is_some();
        if beside || defence.independent > defence.battalions {
            defence.lose_g(Unit::Independent);
            return Casualty::BattalionAndIndependent;
        }
        Casualty::Battalion
    }
}
