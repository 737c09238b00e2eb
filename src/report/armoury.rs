//! Every item's figures, as one row of a table.

use serde::Serialize;

use super::figures::count;
use crate::dice::{Die, Distribution};
use crate::input::words;
use crate::rules::{
    AfterHit, Amount, Attacks, Coins, Damage, DamageKind, Explosive, Item, ItemId, Loaders, Name, Rules,
    Save, Shape, Weapon,
};

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Entry {
    #[serde(skip)]
    pub item: ItemId,
    pub id: String,
    pub name: String,
    pub kind: &'static str,
    pub rulebook: String,
    #[serde(skip)]
    pub damage: String,
    /// Scripts read it as dice, so it names no physical kind.
    #[serde(rename = "damage")]
    pub dice: String,
    pub damage_kinds: Vec<DamageKind>,
    /// Of one ordinary hit.
    pub mean_damage: Option<f64>,
    /// With a trained crew that does not rush.
    pub misfire: Option<f64>,
    pub range: String,
    pub range_ft: Option<u32>,
    pub load_rounds: Option<u32>,
    #[serde(skip)]
    pub cost: Option<Coins>,
    pub cost_gp: Option<f64>,
    pub weight_lb: Option<f64>,
    pub slots: Option<f64>,
    pub properties: Vec<String>,
}

words! {
    #[derive(Default)]
    pub(crate) enum Column as "column" {
        #[default]
        Book = "book",
        Name = "name",
        Damage = "damage",
        Range = "range",
        Misfire = "misfire",
        Load = "load",
        Cost = "cost",
        Weight = "weight",
    }
}

/// The entries that have every word of `search`, sorted by `column`: names upwards, figures downwards.
pub(crate) fn listed(mut entries: Vec<Entry>, search: &str, column: Column) -> Vec<Entry> {
    let search = search.to_lowercase();
    entries.retain(|it| {
        let text = [&it.id, &it.name, it.kind, &it.rulebook, &it.damage, &it.properties.join(" ")]
            .join(" ")
            .to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    });
    let figure = |it: &Entry| match column {
        Column::Book | Column::Name => None,
        Column::Damage => it.mean_damage,
        Column::Range => it.range_ft.map(f64::from),
        Column::Misfire => it.misfire,
        Column::Load => it.load_rounds.map(f64::from),
        Column::Cost => it.cost_gp,
        Column::Weight => it.weight_lb,
    };
    match column {
        Column::Name => entries.sort_by_key(|it| it.name.to_lowercase()),
        _ => entries.sort_by(|a, b| figure(b).unwrap_or(-1.0).total_cmp(&figure(a).unwrap_or(-1.0))),
    }
    entries
}

impl Entry {
    pub fn new(rules: &Rules, id: ItemId, item: Item<'_>) -> Self {
        let (goods, rolls) = (item.goods(), item.damage());
        let joined =
            |word: &dyn Fn(&Damage) -> String| rolls.iter().map(word).collect::<Vec<_>>().join(" + ");
        let is_physical = |kind: DamageKind| {
            kind.names().all(|it| ["physical", "bludgeoning", "piercing", "slashing"].contains(&it))
        };
        let mut entry = Self {
            id: id.to_string(),
            name: goods.name.into(),
            kind: item.kind(),
            rulebook: rules.book_of(&id).name.clone(),
            item: id,
            damage: joined(&|it| it.to_string()),
            dice: joined(&|it| if is_physical(it.kind) { it.dice.to_string() } else { it.to_string() }),
            damage_kinds: rolls.iter().map(|it| it.kind).collect(),
            mean_damage: None,
            misfire: None,
            range: String::new(),
            range_ft: None,
            load_rounds: None,
            cost: goods.cost,
            cost_gp: goods.cost.map(Coins::gold),
            weight_lb: goods.weight.map(|Amount(pounds)| pounds),
            slots: goods.slots.map(|Amount(slots)| slots),
            properties: Vec::new(),
        };
        match item {
            Item::Weapon(weapon) => entry.weapon(weapon),
            Item::Explosive(explosive) => entry.explosive(explosive),
            Item::Supply(supply) => entry.properties.extend(stock("gives", &supply.gives)),
        }
        entry.properties.extend((!goods.note.is_empty()).then(|| goods.note.to_owned()));
        entry
    }

    fn weapon(&mut self, gun: &Weapon) {
        self.mean_damage = Some(Distribution::of(gun.damage).mean() * gun.share.fraction());
        let on_attack = gun
            .misfire
            .filter(|it| it.up_to > 0)
            .map_or(0.0, |it| Die::D20.chance(1..=it.up_to.min(20).into()));
        let holds = (1.0 - on_attack).powi(gun.volley.as_ref().map_or(1, |volley| volley.barrels.into()));
        let holds = holds * (1.0 - gun.failure.map_or(0.0, |it| f64::from(it.percent) / 100.0));
        self.misfire = Some(((1.0 - holds) * 1e12).round() / 1e12);
        let bands: Vec<_> = gun.range.bands.iter().map(|band| band.up_to.0.to_string()).collect();
        self.range = format!("{} ft", bands.join("/"));
        self.range_ft = Some(gun.range.listed().0);
        self.load_rounds = Some(gun.load.rounds(Loaders {
            hands: gun.crew.into(),
            trained: true,
            rushed: false,
            quicker: 0,
        }));
        self.properties = aiming(gun).chain(piercing(gun)).chain(risks(gun)).chain(serving(gun)).collect();
    }

    fn explosive(&mut self, it: &Explosive) {
        let (radius, rolls) = (it.blast.radius, Item::Explosive(it).damage());

        self.mean_damage =
            it.blast.does_damage().then(|| rolls.iter().map(|it| Distribution::of(it.dice).mean()).sum());
        (self.range, self.range_ft) = (format!("{radius} radius"), Some(radius.0));
        let triggers = [
            (it.goes_off_at.fire, "fire"),
            (it.goes_off_at.acid, "acid"),
            (it.goes_off_at.physical, "physical"),
        ];
        let triggers: Vec<_> =
            triggers.iter().filter_map(|(at, kind)| Some(format!("{} {kind}", (*at)?))).collect();
        let properties = [
            it.thrown.map(|range| format!("thrown up to {range}")),
            it.blast.save.map(|it| format!("{} for half", save(it))),
            it.blast.burning.map(|fire| format!("burns for {} a round", fire.damage)),
            it.blast.smoke.map(|smoke| {
                format!(
                    "smoke for {}, {} or {} by wind",
                    smoke.calm,
                    smoke.moderate,
                    count(smoke.strong, "round")
                )
            }),
            (!triggers.is_empty()).then(|| format!("set off by {}", triggers.join(", "))),
            Some(format!("hardness {}, {} hp", it.hardness, it.hp)),
            it.longest_fuse.map(|time| format!("fuse of up to {time}")),
            it.demolition.map(|rule| format!("{} damage as a prepared charge", rule.damage)),
            it.breaching.map(|rule| format!("x{} to a door or wall that it is set against", rule.times)),
            it.sifting
                .map(|rule| format!("sifted from sand in {}, losing {}%", rule.time, rule.percent_lost)),
            stock("holds", &it.gives),
        ];
        self.properties = properties.into_iter().flatten().collect();
    }
}

fn save(save: Save) -> String {
    if save.dc == 0 { "save".into() } else { format!("DC {} {} save", save.dc, save.kind) }
}

fn stock(verb: &str, amounts: &indexmap::IndexMap<Name, u16>) -> Option<String> {
    let parts: Vec<_> = amounts
        .iter()
        .map(|(name, amount)| format!("{} ×{amount}", name.as_ref().replace('-', " ")))
        .collect();
    (!parts.is_empty()).then(|| format!("{verb} {}", parts.join(", ")))
}

pub(super) fn aiming(gun: &Weapon) -> impl Iterator<Item = String> {
    let listed = gun.range.listed();
    let shape = match (gun.shape, gun.after_hit) {
        (Shape::Target, _) => "one target".into(),
        (Shape::Cone, _) => format!(
            "cone, {:.0} ft across at {listed}",
            gun.cone.map_or(0.0, |cone| cone.width_at(listed.0.into()))
        ),
        (Shape::Line, AfterHit::GoesOn) => "line, through every target".into(),
        (Shape::Line, AfterHit::Halves) => "line, halving after each hit".into(),
        (Shape::Line, AfterHit::Stops) => "line, to the first hit".into(),
    };
    let bands = gun.range.bands.iter().filter_map(|band| match band {
        _ if band.touch => Some(format!("touch AC within {}", band.up_to)),
        _ if band.critical_only => Some(format!("only a critical hits out to {}", band.up_to)),
        _ if band.disadvantage => Some(format!("disadvantage out to {}", band.up_to)),
        _ => (band.attack != 0).then(|| format!("{:+} out to {}", band.attack, band.up_to)),
    });
    let others = [
        gun.range.beyond.map(|it| format!("{:+} for each {} beyond", it.attack, it.every.unwrap_or(listed))),
        gun.critical.map(|it| format!("critical on {}+, x{}", it.from, it.times)),
        gun.creatures_shield.then(|| "bodies shield".into()),
        (gun.attacks == Attacks::Scatter).then(|| "hits all in the area".into()),
        (gun.attacks == Attacks::Stray).then(|| "a miss strikes the next in line".into()),
        gun.strays_up_to.map(|feet| format!("past {feet} that needs an attack roll")),
        gun.misses_moving.then(|| "misses whatever is moving".into()),
        gun.volley.as_ref().map(|volley| count(volley.barrels, "barrel")),
        gun.save.map(|it| format!("{} for half", save(it))),
        gun.burning.map(|fire| format!("burns for {} a round", fire.damage)),
        gun.stun.map(|stun| format!("{} or stunned for {}", save(stun.save), stun.time)),
        gun.overkill_hit_dice.map(|dice| format!("excess passes through kills of up to {dice} HD")),
        (gun.against_objects.fraction() != 1.0).then(|| format!("x{} against objects", gun.against_objects)),
        gun.heavy.then(|| "heavy".into()),
        gun.melee.map(|damage| format!("{damage} as a club")),
    ];
    [shape].into_iter().chain(bands).chain(others.into_iter().flatten())
}

pub(super) fn piercing(gun: &Weapon) -> impl Iterator<Item = String> {
    gun.pierce.iter().map(|(material, pierce)| {
        let most = pierce.up_to.map_or(format!("any {material}"), |most| format!("{material} up to {most}"));
        let by_range = pierce
            .by_remaining_range
            .map(|by| format!(" ({} for each {} of range left)", by.thickness, by.per));
        format!(
            "pierces {most}{}{}",
            by_range.unwrap_or_default(),
            if pierce.halves { ", halving" } else { "" }
        )
    })
}

pub(super) fn risks(gun: &Weapon) -> impl Iterator<Item = String> {
    let risks = [
        gun.misfire.map(|it| format!("{} on {} or less", it.leaves, it.up_to)),
        gun.misfire.and_then(|it| it.damage).map(|dice| format!("a backfire deals {dice}")),
        gun.misfire
            .and_then(|it| it.explodes)
            .map(|it| format!("then {} or it explodes for x{}", save(it.save), it.times)),
        gun.misfire_table.as_ref().map(|_| "misfire table if untrained, rushed or interrupted".into()),
        gun.recoil.map(|it| format!("recoil: {} or stunned for {}", save(it.save), it.time)),
        gun.stuns_behind.map(|time| format!("stuns anyone right behind for {time}")),
        gun.kickback
            .map(|it| format!("kicks back below Strength {} and {} size", it.safe_strength, it.safe_size)),
        gun.deafens.map(|it| {
            let reach = it
                .narrower_than
                .map_or(format!("within {}", it.radius), |width| format!("in a space under {width} wide"));
            format!("deafens {reach}: {} or {}", save(it.save), it.time)
        }),
    ];
    risks.into_iter().flatten()
}

pub(super) fn serving(gun: &Weapon) -> impl Iterator<Item = String> {
    let load = &gun.load;
    let serving = [
        (gun.crew > 1).then(|| format!("crew of {}", gun.crew)),
        load.magazine.map(|magazine| format!("holds {}", count(magazine.shots, "shot"))),
        (load.once_a_turn || load.takes_the_action).then(|| {
            let spares = load.magazine.is_some() && !load.takes_the_action;
            format!("one shot a turn{}", if spares { " once it is empty" } else { "" })
        }),
        load.clear.map(|time| format!("cleared in {time}")),
        (load.retarget > 0).then(|| format!("{} to change target", count(load.retarget, "round"))),
        (load.speed_factor > 0).then(|| format!("speed factor {}", load.speed_factor)),
        gun.tether.map(|tether| format!("stays within {tether} of a standing cask")),
        stock("uses", &gun.uses),
    ];
    serving.into_iter().flatten()
}
