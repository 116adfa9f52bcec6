#pragma once

#include "protocol/command.hpp"
#include "server/admin/http/json.hpp"

namespace ilk {

/// A request's JSON object. Whatever is wrong with it is an HttpError of 400 that names the key.
class RequestBody {
public:
    /// An empty body is an empty object. A key that is not among `keys` is refused.
    RequestBody(const HttpRequest& request, const std::vector<std::string_view>& keys);

    /// Refuses a key that is not among those of `taker`, such as "this route".
    void allow_only(std::span<const std::string_view> keys, std::string_view taker) const;

    [[nodiscard]] bool has(std::string_view key) const { return find(std::string{key}) != nullptr; }
    [[nodiscard]] std::string text(const std::string& key, std::string_view otherwise = {}) const;
    [[nodiscard]] std::string required_text(const std::string& key) const;
    /// The place in `choices` of the key's text, in any letter case.
    [[nodiscard]] std::size_t choice(const std::string& key, std::span<const std::string_view> choices,
                                     std::string_view otherwise = {}) const;
    [[nodiscard]] float number(const std::string& key, float otherwise, float least, float most) const;
    [[nodiscard]] Vec3 point(const std::string& key) const;
    [[nodiscard]] Value value(const std::string& key) const;
    /// A number, three, or a quaternion as four.
    [[nodiscard]] Value rotation(const std::string& key) const;
    /// A name, or an entity's id.
    [[nodiscard]] Ref ref(const std::string& key) const;

private:
    /// Null if the key is missing or null.
    [[nodiscard]] const Json* find(const std::string& key) const;

    Json json_ = Json::object();
};

}  // namespace ilk
