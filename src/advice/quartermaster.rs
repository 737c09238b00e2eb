//! What a loadout costs, weighs and is good for.

use std::collections::BTreeMap;

use crate::input::Problem;
use crate::rules::{Amount, Coins, Item, ItemId, Name, Rules, Time};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Loadout {
    pub lots: Vec<Lot>,
    /// Since firearms first appeared, where a rulebook prices by it.
    pub year: Option<u16>,
    pub rural: bool,
    /// Points of skill of whoever makes the powder.
    pub skill: u16,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Lot {
    pub item: ItemId,
    pub count: u32,
    pub options: Vec<Name>,
}

impl Lot {
    /// `powder-bag`, `3 x powder-bag` or `musket+bayonet+spyglass`.
    pub fn parse(rules: &Rules, typed: &str) -> Result<Self, Problem> {
        let counted = typed
            .split_once(['x', 'X', '*', '×'])
            .and_then(|(count, rest)| Some((count.trim().parse().ok()?, rest)));
        let (count, rest) = counted.unwrap_or((1, typed));
        let mut parts = rest.split('+');
        let mut lot =
            Self { item: rules.find_item(parts.next().unwrap_or_default())?, count, options: Vec::new() };
        for part in parts {
            lot.options.push(rules.find_option(&lot.item, part, &lot.options)?);
        }
        Ok(lot)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Bill {
    /// The cost, pounds and slots of each lot. A lot with no cost cannot be bought here.
    pub lines: Vec<(Option<Coins>, Amount, Amount)>,
    pub cost: Coins,
    pub pounds: Amount,
    pub slots: Amount,
    /// For each gun, the shots that the whole stock gives it, and what runs out first.
    pub shots: Vec<(ItemId, u64, Name)>,
    /// For each gun that can fail, its worst repair: DC and hours.
    pub repairs: Vec<(ItemId, u8, u8)>,
    pub crafts: Vec<Crafting>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Crafting {
    pub name: String,
    pub needs: String,
    pub cost_each: Coins,
    /// How many are made in `time`.
    pub pieces: u16,
    pub time: Time,
}

pub(crate) fn tally(rules: &Rules, loadout: &Loadout) -> Bill {
    let mut bill = Bill::default();
    // One rulebook's powder does not load another's guns.
    let mut stock = BTreeMap::<(&str, &Name), u64>::new();
    for lot in &loadout.lots {
        let (book, fitted) = (rules.book_of(&lot.item), rules.fitted(&lot.item, &lot.options));
        let Some(item) = rules.item(&lot.item) else { continue };
        let goods = fitted.as_ref().map_or(item, Item::Weapon).goods();
        let (gives, price) = match item {
            Item::Weapon(_) => {
                let year = loadout.year.filter(|_| !book.price_by_year.is_empty());
                let times = year.map_or(Some(1.0), |year| {
                    Some(book.price_by_year.iter().rfind(|it| it.from_year <= year)?.times.0)
                });
                (None, goods.cost.zip(times).map(|(cost, times)| cost.times(times)))
            }
            Item::Explosive(explosive) => (Some(&explosive.gives), goods.cost),
            Item::Supply(supply) => {
                let has_country_prices = book.supply.values().any(|it| it.rural_cost.is_some());
                (
                    Some(&supply.gives),
                    if loadout.rural && has_country_prices { supply.rural_cost } else { goods.cost },
                )
            }
        };
        for (name, each) in gives.into_iter().flatten() {
            *stock.entry((&book.name, name)).or_default() += u64::from(*each) * u64::from(lot.count);
        }
        let count = f64::from(lot.count);
        let [pounds, slots] =
            [goods.weight, goods.slots].map(|each| Amount(each.unwrap_or_default().0 * count));
        let cost = price.map(|price| price.times(count));
        bill.cost = bill.cost + cost.unwrap_or_default();
        (bill.pounds.0, bill.slots.0) = (bill.pounds.0 + pounds.0, bill.slots.0 + slots.0);
        bill.lines.push((cost, pounds, slots));
    }
    for Lot { item, .. } in &loadout.lots {
        let (book, Some(weapon)) = (rules.book_of(item), rules.weapon(item)) else { continue };
        let lasts = weapon.uses.iter().filter_map(|(name, each)| {
            Some((stock.get(&(&book.name, name)).unwrap_or(&0).checked_div((*each).into())?, name))
        });
        bill.shots.extend(
            lasts.min_by_key(|(shots, _)| *shots).map(|(shots, name)| (item.clone(), shots, name.clone())),
        );
        let worst =
            weapon.failure.and_then(|failure| failure.repair(failure.catastrophic_on.saturating_add(1)));
        bill.repairs.extend(worst.map(|(dc, hours)| (item.clone(), dc, hours)));
    }
    bill.crafts = (rules.book().craft.values())
        .map(|craft| Crafting {
            name: craft.name.clone(),
            needs: craft.needs.clone(),
            cost_each: craft.cost,
            pieces: craft.skill_per_piece.and_then(|points| loadout.skill.checked_div(points)).unwrap_or(1),
            time: craft.time,
        })
        .collect();
    bill
}
