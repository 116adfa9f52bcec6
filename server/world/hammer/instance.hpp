#pragma once

#include "server/world/hammer/map_entity.hpp"
#include "server/world/source_files.hpp"

namespace ilk::hammer {

/// How the contents of one file go into the world: as they are, or as a `func_instance` says.
struct Placing {
    Transform place;
    Replacements replacements;
    std::string prefix;
    std::string suffix;
    /// What the `func_instance` hangs on its entities, by their names inside the file.
    std::multimap<std::string, MapConnection, NameOrder> outputs;

    /// Tells this copy's names from another's. Those that start with `@` or `!` are shared.
    [[nodiscard]] std::string own_name(const std::string& name) const;
};

/// `instance` has had `outer` applied. `number` names it if its author did not.
[[nodiscard]] Placing placing_of(const MapEntity& instance, const Placing& outer, std::size_t number);

/// Adds the defaults that a file's `func_instance_parms` gives to variables that were not set.
void add_default_replacements(Replacements& replacements, const Block& parameters);

/// Gives the file's entities their copy's names, and the outputs hung on them from outside.
void apply_placing(std::vector<MapEntity>& entities, const Placing& placing);

/// Turns each input `instance:name;Input` into `Input` on that instance's own `name`.
void wire_into_instances(std::vector<MapEntity>& entities, const Placing& outer);

/// The key of an instance's file, looked for beside the file `from` and in the folders above it.
[[nodiscard]] std::optional<std::string> find_instance_file(SourceFiles& files, const std::string& from,
                                                            const std::string& path);

}  // namespace ilk::hammer
