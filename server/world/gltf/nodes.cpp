#include "server/world/gltf/nodes.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <ranges>

#include "server/world/gltf/meshes.hpp"
#include "server/world/limits.hpp"

namespace ilk::gltf {
namespace {

glm::dmat4 matrix_from(const glm::dvec3& translation, const glm::dquat& rotation, const glm::dvec3& scale) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(rotation));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= scale[axis];
    }
    matrix[3] = {translation, 1};
    return matrix;
}

glm::dmat4 own_matrix(const tinygltf::Node& node, const FilePlace& place) {
    const auto given = [&](const std::vector<double>& numbers, const char* key, std::size_t count) {
        if (!numbers.empty() && numbers.size() != count) {
            throw FileError{place, in_quotes(key) + " must be " + std::to_string(count) + " numbers"};
        }
        return !numbers.empty();
    };
    if (given(node.matrix, "matrix", 16)) return glm::make_mat4(node.matrix.data());
    const std::vector<double>& turn = node.rotation;
    return matrix_from(
        given(node.translation, "translation", 3) ? glm::make_vec3(node.translation.data()) : glm::dvec3{0},
        given(turn, "rotation", 4) ? glm::dquat{turn[3], turn[0], turn[1], turn[2]} : glm::dquat{1, 0, 0, 0},
        given(node.scale, "scale", 3) ? glm::make_vec3(node.scale.data()) : glm::dvec3{1});
}

class SceneReader {
public:
    SceneReader(const Document& document, Draft& draft)
        : document_(document),
          draft_(draft),
          meshes_(document, draft),
          is_read_(document.model.nodes.size()) {}

    /// Depth first, and with no recursion, since a tree may be of any depth.
    std::vector<Node> read() {
        std::vector<std::pair<int, std::optional<std::size_t>>> waiting;
        const std::vector<int> first = roots();
        for (const int root : first | std::views::reverse) {
            waiting.emplace_back(root, std::nullopt);
        }
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& given = document_.item(document_.model.nodes, index, "node");
            nodes_.push_back(read_node(given, static_cast<std::size_t>(index), parent));
            for (const int child : given.children | std::views::reverse) {
                waiting.emplace_back(child, nodes_.size() - 1);
            }
        }
        return std::move(nodes_);
    }

private:
    /// A file with no scene is taken whole.
    [[nodiscard]] std::vector<int> roots() const {
        const tinygltf::Model& model = document_.model;
        if (!model.scenes.empty())
            return document_.item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
        std::set<int> children;
        for (const tinygltf::Node& node : model.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        std::vector<int> found;
        for (int index = 0; index < std::ssize(model.nodes); ++index) {
            if (!children.contains(index)) found.push_back(index);
        }
        return found;
    }

    Node read_node(const tinygltf::Node& given, std::size_t index, std::optional<std::size_t> parent) {
        const std::string label = given.name.empty() ? std::to_string(index) : in_quotes(given.name);
        Node node{.name = given.name, .place = {document_.place.file + ", node " + label}, .parent = parent};
        if (is_read_[index]) throw FileError{node.place, "it has two parents, or is its own ancestor"};
        is_read_[index] = true;

        node.matrix = own_matrix(given, node.place);
        if (parent) node.matrix = nodes_[*parent].matrix * node.matrix;
        node.mesh = meshes_.of(given);
        if (node.mesh) node.instances = instances_of(given, node);
        if (node.mesh && given.skin >= 0) {
            draft_.warnings.push_back(
                {"no_effect", node.place, "its skin is not applied: it stands as it was modelled"});
        }
        if (const auto keys = document_.node_keys.find(index); keys != document_.node_keys.end()) {
            node.keys = TomlNode::parse_property(keys->second, node.place.file);
        }
        return node;
    }

    std::vector<glm::dmat4> instances_of(const tinygltf::Node& given, const Node& node) {
        const auto extension = given.extensions.find("EXT_mesh_gpu_instancing");
        if (extension == given.extensions.end() || !extension->second.Has("attributes")) return {node.matrix};

        const tinygltf::Value& attributes = extension->second.Get("attributes");
        std::optional<std::size_t> count;
        const auto find = [&](const char* name, int type) -> const Accessor* {
            if (!attributes.Has(name) || !attributes.Get(name).IsInt()) return nullptr;
            const Accessor& found = meshes_.accessor(attributes.Get(name).GetNumberAsInt(), type);
            count = std::min(count.value_or(found.size()), found.size());
            return &found;
        };
        const Accessor* translations = find("TRANSLATION", TINYGLTF_TYPE_VEC3);
        const Accessor* rotations = find("ROTATION", TINYGLTF_TYPE_VEC4);
        const Accessor* scales = find("SCALE", TINYGLTF_TYPE_VEC3);
        if (count > max_world_solids - instances_) refuse_more(node.place, max_world_solids, "solids");
        instances_ += count.value_or(0);

        std::vector<glm::dmat4> instances;
        for (std::size_t index = 0; index < count.value_or(1); ++index) {
            const glm::dquat rotation =
                rotations ? glm::dquat{rotations->number(index, 3), rotations->vector(index)}
                          : glm::dquat{1, 0, 0, 0};
            instances.push_back(node.matrix *
                                matrix_from(translations ? translations->vector(index) : glm::dvec3{0},
                                            rotation, scales ? scales->vector(index) : glm::dvec3{1}));
        }
        return instances;
    }

    const Document& document_;
    Draft& draft_;
    Meshes meshes_;
    std::vector<bool> is_read_;
    std::vector<Node> nodes_;
    std::size_t instances_ = 0;
};

}  // namespace

std::vector<Node> read_nodes(Draft& draft, SourceFiles& files, const std::string& key,
                             const FilePlace& asker) {
    const Document document = read_document(files, key, asker);
    for (const std::string& mesh : document.meshes_with_keys) {
        draft.warnings.push_back({"no_effect", document.place,
                                  "'interlock' has no effect on the mesh " + in_quotes(mesh) +
                                      ": put it on the node (in Blender, under Object Properties)"});
    }
    for (const auto& [node, property] : document.misspelt_properties) {
        draft.warnings.push_back(
            {"misspelt_name", document.place,
             in_quotes(node) + " has the property " + in_quotes(property) + "; did you mean 'interlock'?"});
    }
    return SceneReader{document, draft}.read();
}

}  // namespace ilk::gltf
