//! Creatures kept by name. The file is a scene's `[[creature]]` tables, with no places.

use std::sync::LazyLock;

use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::StatBlock;
use super::file::{CreatureFile, FORMAT};
use super::write::Keys;
use super::write_pieces;
use crate::grid::Square;
use crate::input::{Numbering, Problem, Source, slug};
use crate::rules::Name;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Bestiary {
    pub entries: Vec<StatBlock>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BestiaryFile {
    #[serde(default, rename = "format")]
    _format: serde::de::IgnoredAny,
    #[serde(default)]
    creature: Vec<CreatureFile>,
}

impl Bestiary {
    /// The generic creatures that come with the program.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Bestiary> = LazyLock::new(|| {
            let source = Source { name: "bestiary.toml", text: include_str!("../../assets/bestiary.toml") };
            Bestiary::read(source).expect("the shipped bestiary is tested")
        });
        &SHIPPED
    }

    pub fn read(source: Source<'_>) -> Result<Self, Problem> {
        let mut table = DeTable::parse(source.text).map_err(|error| source.toml_problem(&error))?;
        source.check_format(table.get_ref(), FORMAT)?;
        // A scene's own reader does the rest, and that wants a place for each.
        let nowhere = DeValue::parse("[0, 0]").map_err(|error| source.toml_problem(&error))?.into_inner();
        if let Some(DeValue::Array(creatures)) = table.get_mut().get_mut("creature").map(|it| it.get_mut()) {
            for creature in creatures.iter_mut() {
                let span = creature.span();
                if let DeValue::Table(keys) = creature.get_mut() {
                    keys.insert(
                        toml::Spanned::new(span.clone(), "at".into()),
                        toml::Spanned::new(span, nowhere.clone()),
                    );
                }
            }
        }
        let file = BestiaryFile::deserialize(toml::Deserializer::from(table));
        let entry = |file: &CreatureFile| {
            let name = file
                .name
                .as_ref()
                .or(file.id.as_ref().map(|id| id.get_ref()))
                .filter(|it| !it.trim().is_empty());
            let name = name.ok_or_else(|| source.problem(file.at.span(), "this creature needs a `name`"))?;
            let keys = file.gun_keys();
            let options = [keys.modifications, keys.options].into_iter().flatten().flatten();
            let masterwork = (keys.masterwork == Some(true)).then(|| Name::new("masterwork"));
            Ok(StatBlock {
                weapon: file.weapon.as_ref().map(|it| it.get_ref().trim().into()),
                options: masterwork.into_iter().chain(options.map(|it| Name::new(it.get_ref()))).collect(),
                ..StatBlock::new(name, file.figures(source)?)
            })
        };
        let creatures = file.map_err(|error| source.toml_problem(&error))?.creature;
        Ok(Self { entries: creatures.iter().map(entry).collect::<Result<_, Problem>>()? })
    }

    /// Only tables, so that one bestiary can be added to the end of another.
    pub fn to_toml(&self) -> String {
        self.to_toml_from(None)
    }

    /// With a square to start a row from, the tables can be added to a scene.
    pub fn to_toml_from(&self, first: Option<Square>) -> String {
        let rows = self.entries.iter().zip(self.in_a_row(first));
        Keys::default().tables("creature", rows.map(|(entry, (id, at))| entry.keys(id, at))).into_text()
    }

    /// For each entry an id that no other has and, from `first` eastwards, a square.
    pub fn in_a_row(&self, first: Option<Square>) -> impl Iterator<Item = (String, Option<Square>)> {
        let (mut ids, mut next) = (Numbering::default(), first);
        self.entries.iter().map(move |entry| {
            let at = next;
            next = at.map(|at| at.offset(entry.creature.size.span(), 0));
            (ids.fresh(&entry.id(), '-'), at)
        })
    }

    /// By its name, in any spelling. The last of that name counts.
    pub fn find(&self, name: &str) -> Option<&StatBlock> {
        let wanted = slug(name);
        self.entries.iter().rfind(|entry| slug(&entry.name) == wanted)
    }
}

impl StatBlock {
    fn keys(&self, id: String, at: Option<Square>) -> Keys {
        let head = Keys::default().set("id", id).set("name", &*self.name).maybe("at", at);
        write_pieces::creature(head, &self.creature)
            .maybe("weapon", self.weapon.as_deref())
            .list("options", self.options.iter().map(Name::as_ref))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::MapSize;
    use crate::rules::Rules;
    use crate::scene::{Edit, Scene};

    fn read(text: &str) -> Result<Bestiary, Problem> {
        Bestiary::read(Source { name: "bestiary.toml", text })
    }

    #[test]
    fn every_shipped_creature_is_whole_under_every_rulebook_and_is_written_as_it_was_read() {
        let shipped = Bestiary::shipped();
        assert_eq!(read(&shipped.to_toml()).as_ref(), Ok(shipped));
        for rules in Rules::each_built_in() {
            let scene = Scene { rules, ..Scene::empty(MapSize { width: 5, height: 5 }) };
            for block in &shipped.entries {
                let piece = scene.piece_from(block, Square::new(0, 0));
                assert_eq!(piece.creature.as_ref(), Some(&block.creature));
                assert_eq!(piece.gun.is_some(), block.weapon.is_some());
                scene.clone().edited(Edit::put(piece)).unwrap();
            }
        }
    }
}
