#pragma once

#include <bit>

#include "shared/base/overloaded.hpp"
#include "shared/base/random.hpp"
#include "shared/base/value.hpp"

namespace ilk {

/// Notices a difference; it is no defence against anyone who wants a collision.
class Digest {
public:
    [[nodiscard]] std::uint64_t value() const { return value_; }

    void add_number(std::uint64_t number) { value_ = Random{value_ ^ number}.next(); }
    void add_float(float number) { add_number(std::bit_cast<std::uint32_t>(number)); }

    void add_vector(const Vec3& vector) {
        for (int axis = 0; axis < 3; ++axis) {
            add_float(vector[axis]);
        }
    }

    void add_text(std::string_view text) {
        for (const char letter : text) {
            add_number(static_cast<unsigned char>(letter));
        }
    }

    void add_value(const Value& value) {
        const Overloaded add{
            [](std::monostate) {},
            [&](float number) { add_float(number); },
            [&](WideFloat wide) { add_number(std::bit_cast<std::uint64_t>(wide.number)); },
            [&](const std::string& text) { add_text(text); },
            [&](const Vec3& vector) { add_vector(vector); },
            [&](const Quat& turn) {
                add_vector({turn.x, turn.y, turn.z});
                add_float(turn.w);
            },
            [&](auto whole) { add_number(static_cast<std::uint32_t>(whole)); },
        };
        std::visit(add, value);
    }

private:
    std::uint64_t value_ = 0;
};

}  // namespace ilk
