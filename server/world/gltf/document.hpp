#pragma once

#include <map>

#include "server/world/gltf/tinygltf.hpp"
#include "server/world/source_files.hpp"

namespace ilk::gltf {

/// What a `.glb` or `.gltf` file says of geometry. No index or offset in it has been checked yet.
struct Document {
    FilePlace place;
    tinygltf::Model model;
    std::map<std::size_t, std::string> node_keys;  ///< By node: its `interlock`, as TOML.
    std::vector<std::string> meshes_with_keys;     ///< By name. It means nothing there.
    /// Nodes with a property that is nearly `interlock`: the node's name, and the property's.
    std::vector<std::pair<std::string, std::string>> misspelt_properties;

    [[noreturn]] void fail(const std::string& cause) const { throw FileError{place, cause}; }

    /// `kind` names the items in a message.
    template <class Item>
    [[nodiscard]] const Item& item(const std::vector<Item>& items, int index, const std::string& kind) const {
        if (index < 0 || index >= std::ssize(items))
            fail("there is no " + kind + ' ' + std::to_string(index));
        return items[static_cast<std::size_t>(index)];
    }
};

/// The attribute under which a primitive's `indices` are found.
inline constexpr const char* indices_attribute = "_INTERLOCK_INDICES";

/// Reads the file and its buffers. `asker` is where it was named.
[[nodiscard]] Document read_document(SourceFiles& files, const std::string& key, const FilePlace& asker);

}  // namespace ilk::gltf
