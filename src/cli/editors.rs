//! `schema` and `completions`: help for text editors and shells.

use clap::{CommandFactory, ValueEnum};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::args::Cli;
use super::output::Output;
use crate::rules::Rulebook;
use crate::scene::SceneFile;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FileKind {
    Scene,
    Rulebook,
}

pub(super) fn completions(shell: clap_complete::Shell) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    let script = String::from_utf8_lossy(&script);
    let mut output = Output::new(json!({ "script": script }));
    output.line(script);
    output
}

pub(super) fn schema(kind: FileKind) -> Output {
    let schema = match kind {
        FileKind::Scene => scene(),
        FileKind::Rulebook => house_rulebook(),
    };
    let mut output = Output::new(&schema);
    output.line(format!("{schema:#}"));
    output
}

/// In the draft that TOML editors know best.
fn derived<T: JsonSchema>(title: &str) -> Value {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = title.into();
    schema
}

fn scene() -> Value {
    let mut schema = derived::<SceneFile>("A Throughshot scene");
    let saves = &mut schema["definitions"]["Saves"]["properties"];
    for (alias, key) in [("constitution", "fortitude"), ("dexterity", "reflex"), ("wisdom", "will")] {
        saves[alias] = saves[key].clone();
    }
    schema
}

/// A house rulebook is a layer: it needs no key, `false` takes one away, and an item can be `like` another.
fn house_rulebook() -> Value {
    let mut schema = derived::<Rulebook>("A Throughshot house rulebook");
    for kind in ["Weapon", "Explosive"] {
        schema["definitions"][kind]["properties"]["like"] =
            json!({ "type": "string", "description": "An earlier item to copy." });
        schema["properties"][format!("every_{}", kind.to_lowercase())] =
            json!({ "$ref": format!("#/definitions/{kind}") });
    }
    as_layer(&mut schema);
    schema["properties"]["format"] = json!({ "type": "integer" });
    schema["properties"]["extends"] =
        json!({ "type": "string", "description": "A built-in rulebook, or a path." });
    schema["required"] = json!(["extends"]);
    schema
}

fn as_layer(schema: &mut Value) {
    let Some(keys) = schema.as_object_mut() else { return };
    keys.remove("required");
    let or_false = |it: &mut Value| *it = json!({ "anyOf": [it.take(), { "const": false }] });
    keys.get_mut("properties")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flatten()
        .for_each(|(_, it)| or_false(it));
    keys.get_mut("definitions")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flatten()
        .for_each(|(_, it)| as_layer(it));
    let named = keys.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    named.filter_map(|(_, it)| it.pointer_mut("/anyOf/0/additionalProperties")).for_each(or_false);
}
