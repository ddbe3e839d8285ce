//! The shape of the source: eight layers, imports that run one way, and one name for each type.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// A layer imports only from those before it.
const LAYERS: [&str; 8] = [
    "model", "runtime", "presolve", "search", "methods", "select", "jobs", "teach",
];

/// A path from the root of the crate, without `crate`.
type Name = Vec<String>;

/// One file, without its tests.
#[derive(Default)]
struct Module {
    name: Name,
    children: Vec<String>,
    /// Every path in it, as it is written.
    mentions: Vec<Name>,
    /// What it passes on with `pub use`.
    exports: Vec<Name>,
    types: Vec<String>,
}

fn is_test(attributes: &[Attribute]) -> bool {
    let lists = attributes
        .iter()
        .filter_map(|it| it.meta.require_list().ok());
    lists
        .into_iter()
        .any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

fn paths_of(tree: &UseTree) -> Vec<Name> {
    match tree {
        UseTree::Path(path) => {
            let below = paths_of(&path.tree).into_iter();
            below
                .map(|rest| [vec![path.ident.to_string()], rest].concat())
                .collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(paths_of).collect(),
        UseTree::Name(it) => vec![vec![it.ident.to_string()]],
        UseTree::Rename(it) => vec![vec![it.ident.to_string()]],
        UseTree::Glob(_) => vec![Vec::new()],
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(it) => self.types.push(it.ident.to_string()),
            Item::Enum(it) => self.types.push(it.ident.to_string()),
            Item::Trait(it) => self.types.push(it.ident.to_string()),
            Item::Type(it) => self.types.push(it.ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if !is_test(&module.attrs) {
            self.children.push(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        match item.vis {
            _ if is_test(&item.attrs) => {}
            Visibility::Inherited => self.mentions.extend(paths_of(&item.tree)),
            _ => self.exports.extend(paths_of(&item.tree)),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(
                path.segments
                    .iter()
                    .map(|it| it.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }
}

impl Module {
    /// `None` if the path leads out of the crate, or starts at a name that is imported.
    fn resolve(&self, path: &[String]) -> Option<Name> {
        let ups = path.iter().take_while(|it| *it == "super").count();
        if path[0] == "crate" {
            Some(path[1..].to_vec())
        } else if ups > 0 || self.children.contains(&path[0]) {
            Some([&self.name[..self.name.len() - ups], &path[ups..]].concat())
        } else {
            None
        }
    }
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(name) = unread.pop() {
            let stem = source.join(name.join("/"));
            let files = [
                stem.with_extension("rs"),
                stem.join("mod.rs"),
                stem.join("lib.rs"),
            ];
            let text = files
                .iter()
                .find_map(|file| fs::read_to_string(file).ok())
                .unwrap();
            let mut module = Module {
                name: name.clone(),
                ..Module::default()
            };
            module.visit_file(&syn::parse_file(&text).unwrap());
            unread.extend(
                module
                    .children
                    .iter()
                    .map(|it| [name.clone(), vec![it.clone()]].concat()),
            );
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module that defines an item, however often it is passed on.
    fn home(&self, item: &[String]) -> &Module {
        let module = (0..=item.len())
            .rev()
            .find_map(|length| self.0.get(&item[..length]))
            .unwrap();
        let next = item.get(module.name.len());
        let export = module.exports.iter().find(|export| export.last() == next);
        export
            .and_then(|export| module.resolve(export))
            .map_or(module, |item| self.home(&item))
    }

    /// Each module, with the others that it imports from.
    fn imports(&self) -> BTreeMap<&Name, Vec<&Name>> {
        let of = |module: &Module| {
            let items = module
                .mentions
                .iter()
                .filter_map(|path| module.resolve(path));
            let homes = items.map(|item| &self.home(&item).name);
            homes.filter(|&home| *home != module.name).collect()
        };
        self.0
            .iter()
            .map(|(name, module)| (name, of(module)))
            .collect()
    }
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let source = Crate::read();
    assert_eq!(source.0[&Name::new()].children.len(), LAYERS.len());
    let height = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]).unwrap();
    for (module, imports) in source.imports() {
        for import in imports {
            assert!(
                height(import) <= height(module),
                "{module:?} imports {import:?}"
            );
        }
    }
}

/// Files that import nothing, or that nothing imports, are taken away until only circles are left.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Crate::read();
    let mut imports = source.imports();
    assert!(imports.values().flatten().count() > imports.len());
    loop {
        let before = imports.clone();
        imports.retain(|name, own| {
            own.retain(|import| before.contains_key(import));
            !own.is_empty() && before.values().any(|others| others.contains(name))
        });
        if imports == before {
            break;
        }
    }
    assert!(imports.is_empty(), "{imports:?}");
}

#[test]
fn no_two_types_share_a_name() {
    let source = Crate::read();
    let mut homes: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for module in source.0.values() {
        for name in &module.types {
            homes.entry(name).or_default().push(module.name.join("::"));
        }
    }
    assert!(homes.contains_key(&"Puzzle".to_owned()));
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:?}");
}
