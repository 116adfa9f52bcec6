#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "shared/base/ids.hpp"
#include "shared/base/math.hpp"
#include "shared/base/sparse_table.hpp"
#include "shared/base/text.hpp"

namespace ilk {

/// A float that needs more than seven digits, such as the time in a room that is months old. Only scripts
/// make one, and its type is `Float`.
struct WideFloat {
    double number = 0;

    bool operator==(const WideFloat&) const = default;
};

/// What a field, a variable, an input's parameter or a use's argument can hold.
using Value =
    std::variant<std::monostate, bool, std::int32_t, float, std::string, Vec3, EntityId, Quat, WideFloat>;

/// The alternatives of Value, in their order, and then `Any` for an input that takes them all.
enum class ValueType : std::uint8_t { None, Bool, Int, Float, Text, Vector, Entity, Rotation, Any };

[[nodiscard]] inline ValueType type_of(const Value& value) {
    return std::holds_alternative<WideFloat>(value) ? ValueType::Float
                                                    : static_cast<ValueType>(value.index());
}

using Table = SparseTable<Value>;

/// As a float, unless that would be more than a thousandth off. `number` must be within a float's range.
[[nodiscard]] Value float_value(double number);

/// Toward zero, and never out of range.
[[nodiscard]] std::int32_t truncated(float number);

/// A truth value, an integer or a float as a number; nothing for the rest.
[[nodiscard]] std::optional<float> number_in(const Value& value);

/// The value as a designer would type it. An entity gives its number.
[[nodiscard]] std::string text_of(const Value& value);

/// What a designer means by `text`: true or false, a number if all of it is one, and otherwise the text.
[[nodiscard]] Value text_value(std::string_view text);

/// Converts by Source's rules for inputs, but for entities and their names, which need a scene.
[[nodiscard]] std::optional<Value> convert(const Value& value, ValueType wanted);

}  // namespace ilk
