//! Creatures kept by name. The file is a scene's `[[creature]]` tables, with no places.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::StatBlock;
use super::file::{CreatureFile, FORMAT};
use super::write::Keys;
use super::write_pieces;
use crate::grid::Square;
use crate::input::{Numbering, Problem, Source, slug, with_line_ends_of};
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

    /// The text that `old` was read from, with its comments, changed to hold these entries.
    pub fn to_toml_over(&self, text: &str, old: &Self) -> String {
        let changed = || {
            let mut file: toml_edit::DocumentMut = text.parse().ok()?;
            if let Some(tables) = file.get_mut("creature") {
                let mut stays = old.entries.iter().map(|it| self.entries.contains(it));
                tables.as_array_of_tables_mut()?.retain(|_| stays.next().unwrap_or(true));
            }
            let added = self.entries.iter().filter(|it| !old.entries.contains(it)).cloned().collect();
            let parts = [file.to_string(), Self { entries: added }.to_toml()];
            Some(
                Vec::from_iter(parts.iter().map(|it| it.trim()).filter(|it| !it.is_empty())).join("\n\n")
                    + "\n",
            )
        };
        with_line_ends_of(text, changed().unwrap_or_else(|| self.to_toml()))
    }

    /// The last of each name stays. Returns whether any took the place of other figures.
    pub fn put(&mut self, blocks: &[StatBlock]) -> bool {
        let mut by_name: IndexMap<_, _> = self.entries.drain(..).map(|it| (slug(&it.name), it)).collect();
        let mut replaces = false;
        for block in blocks {
            replaces |= by_name.shift_remove(&slug(&block.name)).is_some_and(|old| old != *block);
            by_name.insert(slug(&block.name), block.clone());
        }
        self.entries = by_name.into_values().collect();
        replaces
    }

    pub fn remove(&mut self, name: &str) {
        let unwanted = slug(name);
        self.entries.retain(|entry| slug(&entry.name) != unwanted);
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
    fn a_change_keeps_the_comments_of_the_rest_however_the_file_is_laid_out() {
        let tables = "[[creature]]\nname = 'Rat'\n\n# From the third night\n[[creature]]\nname = 'Eel'\nhp = 7 # or so\n";
        for text in [tables, "creature = [{ name = 'Rat' }, { name = 'Eel', hp = 7 }]"] {
            let old = read(text).unwrap();
            let mut new = old.clone();
            new.remove("RAT");
            assert!(!new.put(&Bestiary::shipped().entries));
            let written = new.to_toml_over(text, &old);
            assert_eq!(read(&written), Ok(new));
            assert_eq!(
                written.contains("# From the third night\n") && written.contains("7 # or so"),
                text == tables
            );
        }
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
