//! The architecture, as the source's own imports have it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// Such as `gui::state::tools`.
type Module = String;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Every path that a file names, in a `use` or in code, outside its tests.
#[derive(Default)]
struct Paths {
    found: Vec<Vec<String>>,
    prefix: Vec<String>,
}

impl<'a> Visit<'a> for Paths {
    fn visit_use_tree(&mut self, tree: &'a syn::UseTree) {
        let last = match tree {
            syn::UseTree::Path(it) => {
                self.prefix.push(it.ident.to_string());
                self.visit_use_tree(&it.tree);
                return drop(self.prefix.pop());
            }
            syn::UseTree::Group(it) => return it.items.iter().for_each(|tree| self.visit_use_tree(tree)),
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => ident.to_string(),
            syn::UseTree::Glob(_) => "*".into(),
        };
        self.found.push([&self.prefix[..], &[last]].concat());
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        self.found.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &'a syn::ItemMod) {
        if item.content.is_none() {
            self.found.push(vec!["self".into(), item.ident.to_string()]);
        }
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}
}

fn read_folder(folder: &Path, module: &[String], sources: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner =
            if name == "mod" { module.to_vec() } else { [module, std::slice::from_ref(&name)].concat() };
        let declarations =
            std::fs::read_to_string(folder.join("mod.rs")).unwrap_or_default().replace("pub(super) ", "");
        if declarations.contains(&format!("#[cfg(test)]\nmod {name};")) || ["lib", "main"].contains(&&*name) {
            continue;
        } else if path.is_dir() {
            read_folder(&path, &inner, sources);
        } else {
            sources.insert(inner.join("::"), std::fs::read_to_string(path).unwrap());
        }
    }
}

fn sources() -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    sources
}

/// From each file to the files that it names.
fn imports(sources: &BTreeMap<Module, String>) -> Imports {
    let of_file = |(module, text): (&Module, &String)| {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        let resolve = |path: Vec<String>| {
            let mut whole: Vec<_> = match &*path[0] {
                "crate" => Vec::new(),
                "self" | "super" if path.len() > 1 => module.split("::").collect(),
                _ => return None,
            };
            for part in &path {
                match &**part {
                    "crate" | "self" => {}
                    "super" => _ = whole.pop(),
                    part => whole.push(part),
                }
            }
            (1..=whole.len()).rev().map(|n| whole[..n].join("::")).find(|it| sources.contains_key(it))
        };
        (module.clone(), paths.found.into_iter().filter_map(resolve).filter(|it| it != module).collect())
    };
    sources.iter().map(of_file).collect()
}

/// Imports that go against `order`, in which each of a folder's parts may use only those before it.
fn upwards(imports: &Imports, folder: &str, order: &[&str]) -> Vec<String> {
    let rank = |module: &str| {
        let part = module.strip_prefix(folder)?.split("::").next()?;
        Some(order.iter().position(|it| *it == part).unwrap_or_else(|| panic!("`{module}` has no place")))
    };
    let pairs = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let wrong = pairs.filter(|(from, to)| rank(from).zip(rank(to)).is_some_and(|(from, to)| to > from));
    wrong.map(|(from, to)| format!("{from} uses {to}")).collect()
}

fn between_features(imports: &Imports) -> Vec<String> {
    let feature = |module: &str| Some(module.strip_prefix("gui::features::")?.split("::").next()?.to_owned());
    let pairs = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let wrong = pairs.filter(|(from, to)| {
        feature(from).is_some() && to.starts_with("gui::features") && feature(from) != feature(to)
    });
    wrong.map(|(from, to)| format!("{from} uses {to}")).collect()
}

/// The window's files that are in a circle, or between two.
fn in_circles(imports: &Imports) -> Vec<Module> {
    let mut left: Imports = imports.clone().into_iter().filter(|(it, _)| it.starts_with("gui")).collect();
    let is_an_end = |left: &Imports, it: &Module| {
        left[it].iter().all(|to| !left.contains_key(to)) || left.values().all(|uses| !uses.contains(it))
    };
    while let Some(end) = left.keys().find(|it| is_an_end(&left, it)).cloned() {
        left.remove(&end);
    }
    left.into_keys().collect()
}

const FLOORS: [&str; 4] = ["state", "toolkit", "features", "host"];

#[test]
fn each_module_uses_only_those_declared_before_it() {
    let lib = include_str!("../../src/lib.rs").lines();
    let order: Vec<_> =
        lib.filter_map(|it| it.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!(upwards(&imports(&sources()), "", &order), [""; 0]);
}

#[test]
fn the_window_is_in_floors_with_no_circle_and_no_feature_uses_another() {
    let imports = imports(&sources());
    assert_eq!(upwards(&imports, "gui::", &FLOORS), [""; 0]);
    assert_eq!(between_features(&imports), [""; 0]);
    assert_eq!(in_circles(&imports), [""; 0]);
}

#[test]
fn an_import_that_goes_the_wrong_way_is_caught() {
    let with = |module: &str, line: &str| {
        let mut sources = sources();
        *sources.get_mut(module).unwrap() += line;
        imports(&sources)
    };
    let upward = with("gui::state::tools", "use crate::gui::{state, toolkit::{theme::TEXT}};");
    assert_eq!(upwards(&upward, "gui::", &FLOORS), ["gui::state::tools uses gui::toolkit::theme"]);
    let sideways = with("gui::features::log::panel", "fn it() { super::super::map::plugin() }");
    assert_eq!(between_features(&sideways), ["gui::features::log::panel uses gui::features::map"]);
    let circle = with("gui::state::selection", "use super::tools::Tool;");
    assert_eq!(in_circles(&circle), ["gui::state::selection", "gui::state::tools"]);
}

#[test]
fn above_the_first_floor_its_state_is_changed_only_by_commands() {
    let sources = sources();
    let is_state = |module: &str| module.starts_with("gui::state") || module.starts_with("plugin");
    let declared = sources
        .iter()
        .filter(|(module, _)| is_state(module))
        .flat_map(|(_, text)| syn::parse_file(text).unwrap().items);
    let mut state: BTreeSet<_> = declared
        .filter_map(|item| match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. }) => Some(ident.to_string()),
            _ => None,
        })
        .collect();
    // The mouse is input, and asking for a frame changes nothing.
    assert!(state.remove("Pointer") && state.remove("Redraw") && state.contains("ToolState"));
    for (module, text) in sources.iter().filter(|(module, _)| module.starts_with("gui") && !is_state(module))
    {
        let text = text.replace("'w, ", "");
        for (name, way) in state
            .iter()
            .flat_map(|name| ["ResMut<", "resource_mut::<", "MessageWriter<"].map(|way| (name, way)))
        {
            let is_a_command = name == "Command" && way == "MessageWriter<";
            assert!(is_a_command || !text.contains(&format!("{way}{name}>")), "{module} has {way}{name}>");
        }
    }
}
