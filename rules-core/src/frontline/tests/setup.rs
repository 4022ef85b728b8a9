//! New games.

use super::support::*;
use crate::frontline::{Class, FrontLine, Job, Order, Reason, Trait, Unit, What};
use crate::{Dice, Exact, RuleSet, Seat, Secret, Turn};

const RACES: [&str; 11] = [
    "Federation",
    "Klingon",
    "Romulan",
    "Kzinti",
    "Gorn",
    "Tholian",
    "Hydran",
    "Lyran",
    "ISC",
    "Andromedan",
    "Seltorian",
];

fn in_year(race: &str, year: u32) -> Game {
    Game::new(&[race, "Foe/Gorn"], &format!("options.start_year = {year}"))
}

fn count(game: &Game, wanted: impl Fn(&Unit) -> bool) -> usize {
    game.state.units_of(FIRST).filter(|unit| wanted(unit)).count()
}

fn hulls(game: &Game, designation: &str) -> usize {
    count(game, |unit| unit.hull.designation == designation)
}

fn deploying(race: &str) -> Game {
    let mut setup = setup(&[race, "Foe/Gorn"], "");
    setup.deploy = true;
    Game::start(&setup).unwrap()
}

#[test]
fn every_race_is_dealt_four_legal_fleets_and_can_play() {
    for (race, year) in RACES.iter().flat_map(|race| [160, 168, 173, 185].map(|year| (race, year)))
    {
        let mut game = in_year(race, year);
        let view = game.view();
        let names: Vec<&str> = view.fleets.iter().map(|fleet| fleet.name.as_str()).collect();
        let fighting = view.fleets.iter().filter(|fleet| fleet.name.ends_with(" Fleet"));
        let totals: Vec<Exact> = fighting.map(|fleet| fleet.combat_bpv).collect();
        assert_eq!(totals.len(), 4, "{race} in {year}: {names:?}");
        let (least, most) = (*totals.iter().min().unwrap(), *totals.iter().max().unwrap());
        // A mothership is dealt with its satellites (R7), and a COQ with its COB comes to 219.
        let gap = if *race == "Andromedan" { exact("219") } else { most / exact("10") };
        assert!(most - least <= gap, "{race} in {year}: {least} and {most}");
        assert!(view.units.iter().all(|unit| unit.hull.year <= year), "{race} in {year}");
        assert!(view.fleets.iter().all(|fleet| !fleet.under_escorted), "{race} in {year}");
        game.idle(1);
        assert!(!game.saw(|what| matches!(what, What::Goods { .. })), "{race} in {year}");
    }
}

#[test]
fn ships_start_with_their_shuttles_and_drones_which_add_nothing_to_their_strength() {
    for (race, hull, drones) in [("Kzinti", "BC", 8), ("Klingon", "D7", 4), ("Gorn", "CA", 0)] {
        let game = in_year(race, 168);
        let ship = game.state.units_of(FIRST).find(|unit| unit.hull.designation == hull).unwrap();
        let aboard = ["type-IM drone", "admin shuttle"].map(|good| ship.aboard.count(good));
        assert_eq!(aboard, [drones, 4], "{race}");
        assert_eq!(game.state.catalogue.loaded_bpv(ship), exact("125"), "{race}");
        assert_eq!(game.state.catalogue.notable_load(ship).count("admin shuttle"), 0);
        assert_eq!(game.check(&[equip(&ship.name, 6, "t-bomb")]).refused, []);
    }
}

#[test]
fn the_kzinti_carrier_and_the_auxiliary_ones_come_with_fighters_and_escorts() {
    let game = Game::new(&["Kzinti", "Gorn"], "forces.Kzinti = ['CV', 'AxCVL', 'AxCVA']");
    for (hull, fighters) in [("CV", 15), ("AxCVL", 12), ("AxCVA", 24)] {
        let is_it = |unit: &Unit| unit.hull.designation == hull;
        assert_eq!(count(&game, |it| is_it(it) && it.aboard.count("fighter") == fighters), 1);
    }
    assert_eq!(hulls(&game, "FFE"), 2 + 1 + 2);
}

#[test]
fn a_starting_cruiser_may_become_a_mauler_or_a_drone_ship() {
    for (race, plain, variant) in [
        ("Federation", "CA", "CAD"),
        ("Klingon", "D7", "D6D"),
        ("Klingon", "D7", "D6M"),
        ("Kzinti", "BC", "CD"),
        ("Lyran", "CA", "STT"),
        ("Romulan", "K7R", "FAL"),
    ] {
        let mut game = deploying(race);
        let ship = game.state.units_of(FIRST).find(|unit| unit.hull.designation == plain).unwrap();
        let order = Order::Convert { work: work(&ship.name), to: variant.into() };
        assert_eq!(hulls(game.play(&[&[order]]), variant), 1, "{variant}");
    }
}

#[test]
fn each_number_of_players_gets_its_map_and_seats() {
    let homes = [
        "0105 1305",
        "1709 0515 0503",
        "2513 1922 0113 0704",
        "2513 1922 0722 0113 0704",
        "2513 1922 0722 0113 0704 1904",
    ];
    for (players, (homes, hexes)) in (2..).zip(homes.into_iter().zip([117, 217, 469, 469, 469])) {
        let mut game = Game::new(&RACES[..players], "");
        let found =
            game.state.summaries.iter().filter_map(|summary| summary.home.map(String::from));
        assert_eq!(found.collect::<Vec<_>>().join(" "), homes);
        assert_eq!(game.state.map.hexes().count(), hexes);
        assert!(game.state.units.values().all(|unit| game.state.map.contains(unit.hex)));
        assert_eq!(game.saw(|what| *what == What::UnevenMap), players == 5);
        assert_eq!(
            game.empire().known_bases.len(),
            if players == 5 { 30 } else { 6 * (players - 1) }
        );
        assert_eq!(FrontLine::standing(&game.idle(1).state).empires.len(), players);
    }
}

#[test]
fn seats_are_drawn_by_lot() {
    let home = |seed| {
        let dice = &mut Dice::new(&Secret::from_seed(seed), Turn::new(0), "set-up");
        FrontLine::set_up(&setup(&RACES[..2], ""), dice).unwrap().0.summaries[0].home
    };
    assert_eq!((0..8).map(home).collect::<std::collections::BTreeSet<_>>().len(), 2);
}

#[test]
fn the_usual_start() {
    let game = in_year("Federation", 168);
    let listed = [("DN", 1), ("CC", 1), ("CA", 4), ("CL", 6), ("CVS", 1), ("FFE", 2), ("DDL", 2)];
    let more = [("DD", 6), ("FF", 6), ("SC", 2), ("TUG", 2), ("FRD", 1), ("F-L", 2), ("F-S", 2)];
    let rest = [("FT", 1), ("MON", 1), ("SB", 3), ("BATS", 3), ("GROUND", 1)];
    for (hull, number) in listed.into_iter().chain(more).chain(rest) {
        assert_eq!(hulls(&game, hull), number, "{hull}");
    }
    let fighters = ["Home Base", "Base 0505", "Home Defences"];
    assert_eq!(fighters.map(|name| game.unit(name).aboard.count("fighter")), [24, 12, 18]);
    assert_eq!(game.unit("Home Defences").aboard.count("bomber"), 6);
    let view = game.view();
    let yards = view.yards.iter().map(|y| (&*y.name, y.free.class2, y.free.class3, y.free.class4));
    assert_eq!(yards.collect::<Vec<_>>(), [("home", 0, 2, 3), ("0304", 0, 0, 1)]);
    assert_eq!(view.to_spend, exact("110") - exact("180/24") - exact("250/12"));
    let fourth = view.fleets.iter().find(|fleet| fleet.name == "Fourth Fleet").unwrap();
    assert_eq!(fourth.hex, hex("0306"));
    assert!(serde_json::to_string(&game.state).unwrap().len() < 16_000);
}

#[test]
fn hulls_follow_the_year() {
    let isc = in_year("ISC", 168);
    assert_eq!((hulls(&isc, "DN"), hulls(&isc, "CC")), (0, 2));
    let tholian = in_year("Tholian", 168);
    assert_eq!((hulls(&tholian, "CVS"), hulls(&tholian, "C")), (0, 5 + 6));
    let late = in_year("Klingon", 180);
    assert_eq!((hulls(&late, "D7+"), hulls(&late, "LTT"), hulls(&late, "TUG")), (4, 1, 1));
    let base = &late.unit("Base 0505").aboard;
    assert_eq!(["PFM", "PF", "PF leader", "PF scout"].map(|good| base.count(good)), [1, 4, 1, 1]);
    assert_eq!(late.empire().inventory.count("advanced admin shuttle"), 36);
    let early = in_year("Gorn", 160).unit("Base 0505").aboard.clone();
    assert_eq!((early.count("cargo module"), early.count("fighter")), (2, 0));
}

#[test]
fn a_dreadnought_waits_for_its_year_and_leaves_its_slip_free() {
    let mut game = in_year("ISC", 168);
    assert_eq!(
        (game.empire().projects[0].from, game.view().yards[0].free.class2),
        (Turn::new(8), 3)
    );
    let mut crowded = game.clone();
    assert_eq!(hulls(game.idle(18), "DN"), 0);
    assert_eq!((hulls(game.idle(1), "DN"), game.state.year_of(Turn::new(19))), (1, 171));

    crowded.play(&[&[build("CA"), build("CA")]]).idle(18);
    assert_eq!(hulls(&crowded, "DN"), 0);
    assert_eq!(hulls(crowded.idle(5), "DN"), 1);
}

#[test]
fn a_poorer_race_has_ships_moved_up_unless_a_scenario_lists_its_forces() {
    let tholian = in_year("Tholian", 168);
    assert_eq!(["CVS", "C", "DD", "PC"].map(|hull| hulls(&tholian, hull)), [0, 11, 6, 7]);
    assert_eq!(hulls(&in_year("Gorn", 168), "CA"), 4);
    assert_eq!(hulls(&Game::new(&["Tholian", "Gorn"], "forces.Tholian = ['2 FF']"), "PC"), 2);

    let mut club = setup(&["Lyran", "Gorn"], "");
    club.chart = Some(
        "empire,hull,class,bpv,size,move_cost,command,year\n\
                       Gorn,CA,CA,161,3,1,8,Y130\n"
            .to_owned(),
    );
    assert_eq!(hulls(&Game::start(&club).unwrap(), "CA"), 11);
}

#[test]
fn races_have_their_quirks() {
    let stock = |race, good| in_year(race, 168).empire().inventory.count(good);
    let drones = ["Federation", "Kzinti", "Lyran", "Gorn"].map(|race| stock(race, "type-IS drone"));
    assert_eq!(drones, [100, 200, 50, 0]);
    assert_eq!(["Klingon", "Lyran", "Gorn"].map(|race| stock(race, "UIM")), [20, 20, 0]);

    let romulan = in_year("Romulan", 168);
    assert_eq!(count(&romulan, |unit| unit.hull.is_warship() != unit.can_cloak()), 0);
    let web = in_year("Gorn", 168).view().to_spend - in_year("Tholian", 168).view().to_spend;
    assert_eq!(web, exact("54"));

    let andromedan = in_year("Andromedan", 168);
    assert_eq!(count(&andromedan, |unit| unit.hull.hangar > 0), 16);
    // One more than their hangars hold makes up their allowance.
    assert_eq!(count(&andromedan, |unit| unit.hull.has(Trait::Satellite)), 22 + 1);
    assert_eq!(count(&andromedan, |u| u.hull.is_civilian() || u.hull.class == Class::Frd), 0);
    assert_eq!((hulls(&andromedan, "SB"), hulls(&andromedan, "BS")), (1, 5));
    assert_eq!(andromedan.unit("Home Base").aboard.count("MWP"), 12);
    let baseless = in_year("Andromedan", 150);
    assert_eq!(count(&baseless, |unit| unit.hex != hex("0105")), 0);
}

#[test]
fn andromedans_are_evened_out_in_motherships_whatever_the_years_of_a_chart() {
    let start = |year: u32, cruiser: u32| {
        let chart = format!(
            "race,hull,bpv,size,move cost,year,command
            Andromedan,DOM,450,2,1.5,184,10
            Andromedan,INT,265,3,1,166,9
            Andromedan,COQ,{cruiser},3,0.67,171,7
            Andromedan,COB,83,4,0.5,170,4
            Andromedan,VIP,55,4,0.33,165,3"
        );
        let mut setup = setup(&["Andromedan", "Gorn"], &format!("options.start_year = {year}"));
        setup.chart = Some(chart);
        Game::start(&setup)
    };
    for (year, cruiser) in [(168, 186), (170, 186), (172, 186), (172, 500), (185, 60)] {
        let game = start(year, cruiser).unwrap();
        let ships =
            |seat| game.state.units_of(seat).map(|unit| &unit.hull).filter(|hull| !hull.is_fixed());
        let hangars: u32 = ships(FIRST).map(|hull| hull.hangar).sum();
        let satellites = ships(FIRST).filter(|hull| hull.has(Trait::Satellite)).count() as u32;
        assert!(satellites.abs_diff(hangars) * 3 <= hangars, "Y{year}: {satellites} in {hangars}");
        let [own, gorn] = [FIRST, Seat::new(1)]
            .map(|seat| ships(seat).map(|hull| hull.economic_bpv.floor()).sum::<i64>());
        assert!((own - 700 - gorn).abs() * 10 <= gorn, "Y{year}: {own} against {gorn}");
    }
    let error = start(165, 186).unwrap_err().to_string();
    assert!(error.contains("Andromedan has no mothership in Y165"), "{error}");
}

#[test]
fn racial_designations_are_the_common_hulls() {
    let game = Game::new(&["Klingon", "Kzinti", "Romulan"], "");
    let bpv = |seat: usize, name| {
        let hull = game.state.catalogue.hull(&game.state.summaries[seat], name).unwrap();
        (hull.combat_bpv.floor(), hull.full_supply())
    };
    assert_eq!([bpv(0, "d7"), bpv(0, "CA"), bpv(0, "D5")], [(125, 4), (125, 4), (116, 3)]);
    assert_eq!([bpv(1, "BC"), bpv(2, "KE")], [(125, 4), (125, 3)]);
}

#[test]
fn bad_seating_is_explained() {
    for (empires, cause) in [
        (&["Gorn"][..], "2 to 6 empires, not 1"),
        (&["Gorn", "Klingen"], "Did you mean Klingon?"),
        (&["Gorn", "gorns"], "two empires are called"),
        (&["Gorn", "All/Lyran"], "cannot name an empire"),
        (&["Gorn", "A\nB: c/Lyran"], "cannot name an empire"),
    ] {
        let error = Game::start(&setup(empires, "")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn players_deploy_within_the_ninety_percent_rule() {
    let mut game = deploying("Federation");
    assert_eq!(game.view().stations, ["0503", "0505", "0507", "0306"].map(hex));
    let refused = game.refusals(&[build("FF"), go("First Fleet", "0603"), go("Dockyard", "0503")]);
    use Reason::{NotAStation, NotDuringSetUp};
    assert!(matches!(refused[..], [NotDuringSetUp, NotAStation { .. }, NotAStation { .. }]));

    let mut lopsided = game.clone();
    lopsided.play(&[&[fleet("First Fleet", &["Second Fleet"])]]);
    assert!(lopsided.saw(|what| *what == What::Dealt));
    assert_eq!(lopsided.state.units, game.state.units);

    let dock = Order::Dock { base: "0306".into() };
    game.play(&[&[
        dock,
        fleet("Van", &["First Fleet"]),
        go("Van", "0505"),
        go("Second Fleet", "0503"),
    ]]);
    let view = game.view();
    let place = |name| view.fleets.iter().find(|fleet| fleet.name == name).unwrap().hex;
    assert_eq!(
        ["Van", "Second Fleet", "Fourth Fleet"].map(place),
        ["0505", "0503", "0304"].map(hex)
    );
    assert_eq!((view.turn, view.empire.treasury), (Turn::new(1), Exact::ZERO));
    assert_eq!(view.yards[1].name, "0306");
    assert_eq!(FrontLine::view(&game.state, &game.events, Seat::new(1)).sightings, []);
}

#[test]
fn players_choose_a_variant_their_slips_and_their_pods() {
    let mut game = deploying("Federation");
    let slip = game.empire().projects[1].name.clone();
    let convert = |unit: &str, to: &str| Order::Convert { work: work(unit), to: to.into() };
    let pods = Order::Exchange { count: 2, from: "battle pods".into(), to: "carrier pods".into() };
    let orders = [convert("Valiant", "CF"), convert("Concord", "CF"), convert(&slip, "CW"), pods];
    assert!(matches!(game.refusals(&orders)[..], [Reason::NotAChoice { .. }]));
    game.play(&[&orders]);
    assert_eq!((hulls(&game, "CF"), game.empire().inventory.count("carrier pod")), (1, 2));
    assert_eq!(game.empire().projects[1].job, Job::Ship { hull: "CW".into(), dock: 3, spaces: 1 });
}
