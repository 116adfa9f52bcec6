// What the editor shows of Interlock's own tables, and `interlock check`. Only this reaches past the C ABI,
// so that none of it has to be promised there.

#include <functional>

#include "client-sdk/godot/extension/binding.hpp"
#include "client-sdk/godot/extension/classes.hpp"
#include "server/room/command_table.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/check/review.hpp"

namespace ilk::godot {
namespace {

struct NativeAuthoring {
    static constexpr const char* class_name = "InterlockNativeAuthoring";
    PackedFiles files;
};

Variant default_of(const Field& field, const Entity& blank) {
    const Value value = *property_of(blank, field.name);
    if (const auto* truth = std::get_if<bool>(&value)) return *truth;
    if (const auto* whole = std::get_if<std::int32_t>(&value)) return *whole;
    if (const auto* number = std::get_if<float>(&value)) return *number;
    return field.type == ValueType::Entity ? std::string{} : text_of(value);
}

Dictionary keys_of(const EntityClass& type) {
    const Entity blank = make_entity(type);
    Dictionary keys;
    for (const std::span<const Field> fields : {std::span<const Field>{type.fields}, base_fields()}) {
        for (const Field& field : fields) {
            if (!field.authored) continue;
            keys.set(field.name, Dictionary{{"default", default_of(field, blank)},
                                            {"choices", Array{field.choices, std::identity{}}}});
        }
    }
    return keys;
}

/// With those that slots and being a body would add.
Dictionary table_of(const EntityClass& type) {
    Array inputs;
    for (const auto handlers :
         {std::span<const InputHandler>{type.inputs}, base_inputs(), slot_inputs(), body_inputs()}) {
        for (const InputHandler& handler : handlers) {
            inputs.append(handler.name);
        }
    }
    Array outputs;
    for (const auto names :
         {std::span<const std::string_view>{type.outputs}, base_outputs(), slot_outputs(), body_outputs()}) {
        for (const std::string_view name : names) {
            outputs.append(name);
        }
    }
    return {{"keys", keys_of(type)},       {"inputs", inputs},    {"outputs", outputs},
            {"has_shape", type.has_shape}, {"moves", type.moves}, {"is_thing", type.loose},
            {"is_region", type.intangible}};
}

/// Each finding is "file:line: cause". A world that does not load has one.
Dictionary report_on(const PackedFiles& files, const std::string& path) {
    Array findings;
    try {
        const auto first = files.find(path);
        const World world = load_packed_world(first == files.end() ? "" : first->second, path, files);
        for (const Warning& warning : review_world(world).warnings) {
            findings.append(warning.place.text() + ": " + warning.text);
        }
    } catch (const FileError& fault) {
        findings.append(fault.what());
        return {{"loads", false}, {"findings", findings}};
    }
    return {{"loads", true}, {"findings", findings}};
}

}  // namespace

void register_authoring() {
    const BoundClass<NativeAuthoring> bound;
    bound.method("get_classes", [](NativeAuthoring& /*self*/) {
        Dictionary classes;
        for (const EntityClass* type : entity_classes()) {
            classes.set(type->name, table_of(*type));
        }
        return classes;
    });
    bound.method("get_verbs", [](NativeAuthoring& /*self*/) {
        Dictionary verbs;
        for (const CommandRow& row : command_rows()) {
            Dictionary members;
            for (const CommandKey& key : row.keys) {
                members.set(key.name, name_of(key.member));
            }
            verbs.set(row.name, Dictionary{{"verb", row.verb}, {"members", members}});
        }
        return verbs;
    });
    bound.method("add_file", [](NativeAuthoring& self, const std::string& path, ByteView bytes) {
        self.files[packed_path(path)].assign(bytes.begin(), bytes.end());
    });
    bound.method("check",
                 [](NativeAuthoring& self, const std::string& path) { return report_on(self.files, path); });
}

}  // namespace ilk::godot
