#include "server/world/gltf/document.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include <cmath>
#include <utility>
#include "server/world/limits.hpp"
#include "shared/base/text.hpp"

// tinygltf 2.7 recurses without limit, reads past the end of a .glb that is cut short, and refuses some valid
// files over their materials, animations and buffers' names. So it is given only what describes geometry,
// once that has been looked over, and its buffers by number.

namespace ilk::gltf {
namespace {

using Json = nlohmann::json;

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Chunks chunks_of(const Document& document, std::string_view bytes) {
    constexpr std::size_t file_head = 12;
    constexpr std::size_t chunk_head = 8;
    if (bytes.starts_with("version https://git-lfs")) {
        document.fail("this is only Git LFS's pointer to the file: run 'git lfs pull'");
    }
    if (!bytes.starts_with("glTF")) return {.json = bytes};

    const auto number_at = [&](std::size_t offset) {
        std::uint32_t number = 0;
        if (offset + sizeof number > bytes.size()) document.fail("the file is cut short");
        std::memcpy(&number, &bytes[offset], sizeof number);
        return std::size_t{number};
    };
    if (number_at(4) != 2) document.fail("this is not glTF 2: export it again as glTF 2.0");
    if (number_at(8) > bytes.size()) document.fail("the file is cut short");

    Chunks chunks;
    for (std::size_t at = file_head; at + chunk_head <= number_at(8); at += chunk_head + number_at(at)) {
        if (number_at(at) > bytes.size() - at - chunk_head) document.fail("the file is cut short");
        const std::string_view content = bytes.substr(at + chunk_head, number_at(at));
        if (bytes.substr(at + 4, 4) == "JSON") chunks.json = content;
        if (bytes.substr(at + 4, 3) == "BIN") chunks.binary = content;
    }
    return chunks;
}

/// Near enough to bound what a parse takes.
bool starts_a_value(char letter) {
    return letter == ',' || letter == '[' || letter == '{';
}

bool is_deeper_than(const Json& json, int depth) {
    const auto is_too_deep = [&](const Json& item) { return is_deeper_than(item, depth - 1); };
    return json.is_structured() && (depth == 0 || std::any_of(json.begin(), json.end(), is_too_deep));
}

void refuse_required_extensions(const Document& document, const Json& json) {
    constexpr std::array harmless{
        "mesh_quantization", "mesh_gpu_instancing", "materials_", "texture",         "lights_",
        "animation_",        "technique",           "xmp",        "node_visibility", "audio"};
    for (const std::string name : json.value("extensionsRequired", Json::array())) {
        const auto mentions = [&](std::string_view word) { return name.find(word) != std::string::npos; };
        if (std::ranges::any_of(harmless, mentions)) continue;
        std::string advice = "export it again without that extension";
        if (mentions("draco")) {
            advice = "export it again without Draco (in Blender, untick Compression)";
        } else if (mentions("meshopt")) {
            advice = "export it again without meshopt compression (for gltfpack, leave out -c and -cc)";
        }
        document.fail("it needs " + in_quotes(name) + ", which Interlock does not read: " + advice);
    }
}

std::string as_toml(const Json& json) {
    if (!json.is_structured()) return json.dump();
    std::string text;
    for (const auto& entry : json.items()) {
        if (entry.value().is_null()) continue;
        if (!text.empty()) text += ", ";
        if (json.is_object()) text += Json(entry.key()).dump() + " = ";
        text += as_toml(entry.value());
    }
    return json.is_object() ? '{' + text + '}' : '[' + text + ']';
}

std::optional<std::string> keys_of(const Json& owner) {
    const auto extras = owner.find("extras");
    if (extras == owner.end() || !extras->is_object()) return std::nullopt;
    for (const auto& entry : extras->items()) {
        if (!same_name(entry.key(), "interlock")) continue;
        return entry.value().is_string() ? entry.value().get<std::string>() : as_toml(entry.value());
    }
    return std::nullopt;
}

void note_misspelt_properties(Document& document, const Json& node) {
    const auto extras = node.find("extras");
    if (extras == node.end() || !extras->is_object()) return;
    for (const auto& entry : extras->items()) {
        if (is_slip_for(entry.key(), "interlock"))
            document.misspelt_properties.emplace_back(node.value("name", ""), entry.key());
    }
}

int whole_number(const Document& document, const Json& owner, const char* key) {
    const double number = owner.at(key);
    if (number < 0 || number > INT32_MAX || number != std::trunc(number)) {
        document.fail(in_quotes(key) + " must be a whole number from 0 to " + std::to_string(INT32_MAX));
    }
    return static_cast<int>(number);
}

/// The library takes a value of another type for one that is not there, which would move or lose a wall.
void require_numbers(const Document& document, const Json& owner, std::initializer_list<const char*> keys) {
    const auto is_number = [](const Json& item) { return item.is_number(); };
    for (const char* key : keys) {
        const auto found = owner.find(key);
        if (found == owner.end()) continue;
        if (found->is_array() ? std::all_of(found->begin(), found->end(), is_number) : is_number(*found))
            continue;
        document.fail(in_quotes(key) + " must hold only numbers, and is " +
                      in_quotes(found->dump().substr(0, 60)));
    }
}

void keep_only_geometry(Document& document, Json& json) {
    Json kept{{"asset", {{"version", "2.0"}}}};
    if (json.contains("scene")) kept["scene"] = whole_number(document, json, "scene");
    for (const char* list : {"scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"}) {
        kept[list] = json.contains(list) ? std::move(json[list]) : Json::array();
    }
    json = std::move(kept);

    for (const Json& scene : json["scenes"]) {
        require_numbers(document, scene, {"nodes"});
    }
    for (const char* list : {"accessors", "bufferViews"}) {
        for (const Json& item : json[list]) {
            require_numbers(document, item, {"bufferView", "byteOffset", "byteStride"});
        }
    }
    std::size_t index = 0;
    for (Json& node : json["nodes"]) {
        require_numbers(document, node, {"matrix", "translation", "rotation", "scale", "mesh", "children"});
        if (std::optional<std::string> keys = keys_of(node)) document.node_keys[index] = std::move(*keys);
        note_misspelt_properties(document, node);
        node.erase("extras");
        ++index;
    }
    for (Json& mesh : json["meshes"]) {
        if (keys_of(mesh)) document.meshes_with_keys.push_back(mesh.value("name", ""));
        // The library refuses indices that are all sparse, and lets an attribute be.
        for (Json& primitive : mesh["primitives"]) {
            require_numbers(document, primitive, {"mode"});
            if (primitive.contains("indices"))
                primitive["attributes"][indices_attribute] = whole_number(document, primitive, "indices");
            primitive.erase("indices");
        }
    }
}

/// The library takes an index that is written as 1.0 for one that is not there.
void make_whole_numbers_integers(Json& json) {
    if (json.is_structured()) std::for_each(json.begin(), json.end(), make_whole_numbers_integers);
    if (!json.is_number_float()) return;
    const double number = json;
    if (number >= 0 && number <= UINT32_MAX && number == std::trunc(number))
        json = static_cast<std::uint64_t>(number);
}

std::string percent_decoded(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string digits{uri.substr(at + 1, 2)};
        unsigned char code = 0;
        const bool is_escape =
            uri[at] == '%' && digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, code, 16).ptr == digits.data() + 2;
        path += is_escape ? static_cast<char>(code) : uri[at];
        if (is_escape) at += 2;
    }
    return path;
}

/// The bytes of each buffer that is not a data URI. Its `uri` becomes its place in the list.
std::vector<std::string_view> find_buffers(const Document& document, Json& json, SourceFiles& files,
                                           const std::string& key, std::string_view binary) {
    std::vector<std::string_view> buffers;
    std::size_t total = 0;
    for (Json& buffer : json["buffers"]) {
        const std::string path = percent_decoded(buffer.value("uri", ""));
        if (path.starts_with("data:")) continue;
        if (path.starts_with('/') || path.starts_with('\\') || path.find(':') != std::string::npos) {
            document.fail("the buffer " + in_quotes(path) + " must be a path from this file's folder");
        }
        std::string_view bytes = path.empty()
                                     ? std::exchange(binary, {})
                                     : files.read(SourceFiles::key_beside(key, path), document.place);
        if (path.empty() && bytes.empty()) {
            // It holds a place for an extension. No accessor fits in what stands in for it.
            bytes = " ";
            buffer["byteLength"] = bytes.size();
        }
        const auto length = static_cast<std::size_t>(whole_number(document, buffer, "byteLength"));
        if (length > bytes.size()) {
            document.fail("the buffer " + in_quotes(path) + " has " + std::to_string(bytes.size()) +
                          " of its " + std::to_string(length) + " bytes");
        }
        total += length;
        if (total > max_file_bytes) document.fail("its buffers are larger than the limit of 256 MiB");
        buffer["uri"] = std::to_string(buffers.size());
        buffers.push_back(bytes.substr(0, length));
    }
    return buffers;
}

bool copy_buffer(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& number,
                 void* buffers) {
    const auto& all = *static_cast<const std::vector<std::string_view>*>(buffers);
    const std::string_view buffer = all.at(std::stoul(number));
    bytes->assign(buffer.begin(), buffer.end());
    return true;
}

/// From 2.8 the library insists on a function for a file's size, which it only compares with a limit of its
/// own.
template <class Callbacks>
void give_no_file_sizes(Callbacks& files) {
    if constexpr (requires { files.GetFileSizeInBytes; }) {
        files.GetFileSizeInBytes = [](std::size_t*, std::string*, const std::string&, void*) { return true; };
    }
}

void load_model(Document& document, const std::string& json, std::vector<std::string_view> buffers) {
    const auto is_number = [](const std::string& path, void*) {
        return path.find_first_not_of("0123456789") == std::string::npos;
    };
    const auto unchanged = [](const std::string& path, void*) { return path; };
    const auto refuse_to_write = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                    void*) { return false; };
    tinygltf::FsCallbacks files{.FileExists = is_number,
                                .ExpandFilePath = unchanged,
                                .ReadWholeFile = copy_buffer,
                                .WriteWholeFile = refuse_to_write,
                                .user_data = &buffers};
    give_no_file_sizes(files);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files);

    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(json.size());
    if (!loader.LoadASCIIFromString(&document.model, &error, &warning, json.data(), size, "")) {
        document.fail("this is not valid glTF: " + in_quotes(error.substr(0, error.find('\n'))));
    }
}

}  // namespace

Document read_document(SourceFiles& files, const std::string& key, const FilePlace& asker) {
    Document document{.place = {files.shown(key)}};
    const Chunks chunks = chunks_of(document, files.read(key, asker));
    if (std::cmp_greater(std::ranges::count_if(chunks.json, starts_a_value), max_world_values))
        document.fail("more than the limit of " + std::to_string(max_world_values) + " values");
    try {
        Json json = Json::parse(chunks.json);
        if (is_deeper_than(json, max_nesting)) {
            document.fail("nested more than " + std::to_string(max_nesting) + " deep");
        }
        if (!json.at("asset").at("version").dump().starts_with("\"2")) {
            document.fail("this is not glTF 2: export it again as glTF 2.0");
        }
        refuse_required_extensions(document, json);
        keep_only_geometry(document, json);
        make_whole_numbers_integers(json);
        std::vector<std::string_view> buffers = find_buffers(document, json, files, key, chunks.binary);
        load_model(document, json.dump(), std::move(buffers));
    } catch (const Json::exception& error) {
        // The text starts with the library's number for the fault, and ends with the file's own bytes.
        const std::string_view text = error.what();
        const std::string_view cause = text.substr(text.find(' ') + 1);
        document.fail("this is not valid glTF: " + in_quotes(cause.substr(0, cause.find("; last read"))));
    }
    return document;
}

}  // namespace ilk::gltf
